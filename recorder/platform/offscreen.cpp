#include "recorder/platform/offscreen.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/qt_versions.h"

#include <QFile>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QScreen>

namespace reprise::probe {

void resizeOffscreenScreen() {
    if (!isQt5 || QGuiApplication::platformName() != "offscreen")
        return;
    const QString path = qEnvironmentVariable("QT_QPA_PLATFORM").section(":configfile=", 1);
    QFile settings(path);
    if (path.isEmpty() || !settings.open(QIODevice::ReadOnly))
        return;
    const QJsonDocument document = QJsonDocument::fromJson(settings.readAll());
    const QJsonValue screen = document["screens"][0];
    const QRect geometry(0, 0, screen["width"].toInt(), screen["height"].toInt());
    if (geometry.isEmpty())
        return;
    // Qt 5.15 has no way to set it. Its QOffscreenScreen holds the geometry after the two pointers of its
    // base class.
    QScreen* qtScreen = QGuiApplication::primaryScreen();
    auto* own = reinterpret_cast<QRect*>(reinterpret_cast<void**>(qtScreen->handle()) + 2);
    if (*own != QRect(0, 0, 800, 600))
        return;
    *own = geometry;
    setScreenGeometryInProcess(qtScreen, geometry);
}

} // namespace reprise::probe
