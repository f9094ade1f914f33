#!/bin/sh
# For a repository with life.json at its top, and gridfuzz as a submodule.
exec gridfuzz/scripts/build-model-fuzzer life.json
