#pragma once

#include "tests/support/launched.h"

namespace reprise::testing {

/// The binding and the kind of each browser that this build can drive.
inline std::vector<Words> webBrowsers() {
    std::vector<Words> all{{"PyQt6", "widgets"}};
    if (withQuick)
        all.push_back({"PyQt6", "quick"});
    if (withQt5)
        all.push_back({"PyQt5", "widgets"});
    if (withQt5 && withQuick)
        all.push_back({"PyQt5", "quick"});
    return all;
}

/// The command that shows a page of `fixtures/web` in one of them.
inline Words webBrowser(Words browser, const std::string& page, const Words& options = {}) {
    browser.push_back(page);
    browser.insert(browser.end(), options.begin(), options.end());
    Words command = pythonApp("fixtures/web/browser.py", browser);
    // Chromium's sandbox starts neither as root nor in most containers.
    command.insert(command.begin(), {"env", "QTWEBENGINE_DISABLE_SANDBOX=1"});
    return command;
}

} // namespace reprise::testing
