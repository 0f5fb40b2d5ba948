#include "recorder/platform/url_trap.h"

#include <QDesktopServices>
#include <QFile>

#include <array>

namespace reprise::probe {
namespace {

constexpr std::array trappedSchemes{"http", "https", "ftp", "mailto", "file"};

} // namespace

UrlTrap::UrlTrap(QString file, bool opens) : file_(std::move(file)), opens_(opens) {
    for (const char* scheme : trappedSchemes)
        QDesktopServices::setUrlHandler(scheme, this, "note");
}

UrlTrap::~UrlTrap() {
    for (const char* scheme : trappedSchemes)
        QDesktopServices::unsetUrlHandler(scheme);
}

void UrlTrap::note(const QUrl& url) const {
    if (QFile file(file_); file.open(QIODevice::Append))
        file.write(url.toEncoded() + '\n');
    // Inside a handler, Qt does what it would have done without one.
    if (opens_)
        QDesktopServices::openUrl(url);
}

} // namespace reprise::probe
