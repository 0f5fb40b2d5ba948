#pragma once

#include <string>

namespace reprise {

/// A sentence to add to a failure, if the app's output says that Chromium could not start its sandbox.
inline std::string webSandboxAdvice(const std::string& output) {
    for (const char* sign : {"Running as root without --no-sandbox", "No usable sandbox", "credentials.cc"})
        if (output.find(sign) != std::string::npos)
            return "Qt WebEngine cannot start its sandbox as root, or in most containers. If the app shows "
                   "only "
                   "pages that you trust, set QTWEBENGINE_DISABLE_SANDBOX=1.";
    return {};
}

} // namespace reprise
