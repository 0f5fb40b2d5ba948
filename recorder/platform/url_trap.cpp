#include "recorder/platform/url_trap.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/barrier.h"

#include <QDesktopServices>
#include <QFile>
#include <QGuiApplication>

#include <algorithm>
#include <array>
#include <atomic>

namespace reprise::probe {
namespace {

constexpr std::array trappedSchemes{"http", "https", "ftp", "mailto", "file"};

/// It is never destroyed, because another thread may be opening a URL.
std::atomic<const QString*> fileForOtherSchemes = nullptr;

void appendUrl(const QString& path, const QUrl& url) {
    if (QFile file(path); file.open(QIODevice::Append))
        file.write(url.toEncoded() + '\n');
}

/// A handler can be set only for a scheme that is known beforehand, so any other is noted on its way to Qt.
bool noteAndOpenUrl(const QUrl& url) {
    guarded("noting a URL", [&] {
        if (std::ranges::none_of(trappedSchemes, [&](const char* scheme) { return url.scheme() == scheme; }))
            appendUrl(*fileForOtherSchemes.load(), url);
    });
    return QDesktopServices::openUrl(url);
}

} // namespace

UrlTrap::UrlTrap(QString file, bool opens) : file_(std::move(file)), opens_(opens) {
    for (const char* scheme : trappedSchemes)
        QDesktopServices::setUrlHandler(scheme, this, "note");
    // On a display, a private session's stand-in for xdg-open notes the other schemes.
    if (!opens_ && QGuiApplication::platformName() != "offscreen")
        return;
    fileForOtherSchemes = new QString(file_);
    redirectOpenUrl(noteAndOpenUrl);
    // The app loads more libraries before its event loop runs, such as those of Qt Quick.
    QMetaObject::invokeMethod(
        this, [] { guarded("redirecting openUrl", [] { redirectOpenUrl(noteAndOpenUrl); }); },
        Qt::QueuedConnection);
}

UrlTrap::~UrlTrap() {
    for (const char* scheme : trappedSchemes)
        QDesktopServices::unsetUrlHandler(scheme);
}

void UrlTrap::note(const QUrl& url) const {
    appendUrl(file_, url);
    // Inside a handler, Qt does what it would have done without one.
    if (opens_)
        QDesktopServices::openUrl(url);
}

} // namespace reprise::probe
