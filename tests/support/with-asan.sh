#!/bin/sh
# Runs a program with the runtime of AddressSanitizer. That comes last, because it hangs in front of libfaketime.
export LD_PRELOAD="${LD_PRELOAD:+$LD_PRELOAD:}libasan.so.8:libstdc++.so.6"
# Qt WebEngine deletes some of its own objects as another type.
export ASAN_OPTIONS="new_delete_type_mismatch=0:$ASAN_OPTIONS"
exec "$@"
