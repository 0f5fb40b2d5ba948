#pragma once

#include <string_view>

namespace reprise::probe {

/// `frames` has a line for each, innermost first.
using OnPythonException = void (*)(std::string_view text, std::string_view frames);

/// In a Python app, this has every uncaught exception reported, on the thread that raised it, and adds
/// Python's frames to the stacks in the fault file. It does nothing in any other app. Each system defines it
/// in its own folder.
void hookPython(OnPythonException onException);

} // namespace reprise::probe
