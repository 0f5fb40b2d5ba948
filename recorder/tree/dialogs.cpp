// The part of `screen` that is about dialogs, and closing them.
#include "recorder/core/strings.h"
#include "recorder/tree/toolkit.h"

#include <QCoreApplication>
#include <QDir>
#include <QTimer>

namespace reprise::probe::screen {
namespace {

Elements& expected() {
    // Never destroyed: it would outlive the application.
    static auto* windows = new Elements;
    return *windows;
}

/// The popup or dialog to close next. The one window of an app that is a dialog stays.
ElementPtr nextToClose() {
    const ElementPtr main = mainWindow();
    for (const auto& window : windows())
        if (isPopup(*window) ||
            (window->role() == "dialog" && (!main || window->identity() != main->identity())))
            return window;
    return nullptr;
}

ElementPtr fileChooser() {
    for (const auto& window : windows())
        if (!window->toolkit().describeFileChooser(*window).empty())
            return window;
    return nullptr;
}

} // namespace

ElementPtr pendingDialog() {
    for (const auto& window : windows())
        if (window->toolkit().asksSomething(*window))
            return window;
    return nullptr;
}

json::object describeDialog(const Element& dialog) {
    return dialog.toolkit().describeDialog(dialog);
}

QString describeBlocker(const Element& window) {
    const QString message =
        window.role() == "dialog" ? stringAt(describeDialog(window), "message") : QString();
    return window.describe() + (message.isEmpty() ? "" : " (" + quote(message, 300) + ")");
}

void forgetExpected(const void* window) {
    std::erase_if(expected(),
                  [&](const ElementPtr& each) { return !each->alive() || each->identity().owner == window; });
}

void markExpected(const Element& window) {
    forgetExpected(window.identity().owner);
    expected().push_back(window.window());
}

ElementPtr unexpectedDialog() {
    const ElementPtr dialog = pendingDialog();
    const auto isIt = [&](const ElementPtr& each) {
        return each->alive() && each->identity() == dialog->identity();
    };
    return dialog && std::ranges::none_of(expected(), isIt) ? dialog : nullptr;
}

Task<> chooseFile(Job& job, QStringList paths) {
    const ElementPtr window = fileChooser();
    if (!window)
        throw notFound("no file dialog is open");
    markExpected(*window);
    co_await window->toolkit().chooseFile(job, window, paths);
    co_await job.idle();
    co_await job.until([&] {
        if (window->alive() && window->whyHidden().isEmpty() && !window->blocker())
            throw notActionable(window->describe() + " stayed open");
    });
}

json::object describeFileChooser() {
    const ElementPtr window = fileChooser();
    return window ? window->toolkit().describeFileChooser(*window) : json::object{{"open", false}};
}

void requireSuitable(const json::object& chooser, const QStringList& paths) {
    const std::string mode = textAt(chooser, "mode");
    const bool mayBeNew = flagAt(chooser, "takesNew");
    if (paths.size() > 1 && mode != "open several")
        throw refused("this file dialog takes one path");
    for (const auto& path : paths) {
        const QFileInfo file(path);
        if (mayBeNew ? !file.dir().exists() : !file.exists())
            throw notFound((mayBeNew ? "the folder of " : "") + quote(path, 400) + " does not exist");
        // A dialog takes a folder's name as the wish to go there, and would stay open.
        if (file.isDir() != (mode == "folder"))
            throw hopeless(quote(path, 400) +
                           (file.isDir() ? " is a folder, and the dialog wants a file" : " is not a folder"));
    }
}

Task<> closePopupsAndDialogs(Job& job) {
    constexpr int mostWindows = 32;
    for (int count = 0; nextToClose(); ++count) {
        const ElementPtr window = nextToClose();
        // Closing is a person's Escape. Forcing an answer could be taken for a Yes.
        const std::function<void()> close = window->toolkit().closer(*window);
        co_await job.deliver(close);
        co_await awaitRest(job);
        if (const ElementPtr next = nextToClose();
            next && ((window->alive() && next->identity() == window->identity()) || count == mostWindows))
            throw hopeless(describeBlocker(*next) + " will not close. Answer it, then reset again");
    }
}

Task<> quit(Job& job) {
    // First as a person would, so that the app saves its settings and cleans up.
    try {
        co_await closePopupsAndDialogs(job);
    } catch (const Failure&) {
        // Closing the other windows, or forcing the exit, comes next.
    }
    co_await job.finish([] { std::ranges::for_each(Toolkits::all(), &Toolkit::closeAllWindows); });
    co_await job.idle();
    if (!flagAt(objectAt(job.request(), "arguments"), "force"))
        co_return;
    // Again and again, because a dialog before the main loop only leads into that loop.
    auto* insist = new QTimer(QCoreApplication::instance());
    QObject::connect(insist, &QTimer::timeout, [] { QCoreApplication::exit(0); });
    insist->start(10);
}

} // namespace reprise::probe::screen
