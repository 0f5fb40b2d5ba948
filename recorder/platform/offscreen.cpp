#include "recorder/platform/offscreen.h"

#include "recorder/platform/qt_symbols.h"
#include "recorder/platform/qt_versions.h"

#include <QFile>
#include <QGuiApplication>
#include <QJsonDocument>

namespace reprise::probe {

bool resizeOffscreenScreen() {
    if (!isQt5 || QGuiApplication::platformName() != "offscreen")
        return false;
    const QString path = qEnvironmentVariable("QT_QPA_PLATFORM").section(":configfile=", 1);
    QFile settings(path);
    if (path.isEmpty() || !settings.open(QIODevice::ReadOnly))
        return false;
    const QJsonDocument document = QJsonDocument::fromJson(settings.readAll());
    const QJsonValue screen = document["screens"][0];
    const QRect geometry(0, 0, screen["width"].toInt(), screen["height"].toInt());
    if (geometry.isEmpty())
        return false;
    setScreenGeometryInProcess(QGuiApplication::primaryScreen(), geometry);
    return true;
}

} // namespace reprise::probe
