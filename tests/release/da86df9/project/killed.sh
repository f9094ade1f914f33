#!/bin/sh
# With $STALL, its second run, which is to confirm a failure, waits to be killed.
if [ -n "$STALL" ]; then
    printf x >>"$STALL"
    [ "$(cat "$STALL")" = x ] || sleep 99
fi
echo -1
