#include "palette/window.h"

#include <QApplication>

extern "C" Q_DECL_EXPORT void repriseRunPalette(reprise::PalettePort& port, const char* platform) {
    std::array<QByteArray, 3> words{"reprise", "-platform", platform};
    std::array<char*, 3> arguments{words[0].data(), words[1].data(), words[2].data()};
    int count = arguments.size();
    // The terminal is the app's. Qt's remarks about the desktop would be taken for the app's own.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtFatalMsg || type == QtCriticalMsg)
            std::fprintf(stderr, "reprise: %s\n", qPrintable(message));
    });
    QApplication::setDesktopSettingsAware(false);
    const QApplication application(count, arguments.data());
    QApplication::setStyle("Fusion");
    QApplication::setQuitOnLastWindowClosed(false);
    const reprise::palette::Window window(port);
    QApplication::exec();
}
