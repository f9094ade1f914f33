FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends libjansson-dev libxxhash-dev
COPY . $SRC/project
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/project
