#!/bin/sh
# Runs Python with the runtime of AddressSanitizer. That comes last, because it hangs in front of libfaketime.
export LD_PRELOAD="${LD_PRELOAD:+$LD_PRELOAD:}libasan.so.8:libstdc++.so.6"
# Qt WebEngine deletes some of its own objects as another type.
export ASAN_OPTIONS="new_delete_type_mismatch=0:$ASAN_OPTIONS"
# Python, PyQt and Qt WebEngine leak as they end, partly from libraries that are unloaded and so cannot be suppressed.
export LSAN_OPTIONS=detect_leaks=0
exec "$@"
