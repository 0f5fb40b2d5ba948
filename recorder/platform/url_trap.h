#pragma once

#include <QObject>
#include <QUrl>

namespace reprise::probe {

/// Notes the URLs that the app gives to QDesktopServices in a file, in place of opening them. Offscreen, Qt
/// would never run the stand-in for xdg-open. A handler that the app sets for a scheme replaces this one.
class UrlTrap : public QObject {
    Q_OBJECT

public:
    /// With `opens`, each URL is opened all the same.
    UrlTrap(QString file, bool opens);
    ~UrlTrap() override;

    Q_INVOKABLE void note(const QUrl& url) const;

private:
    QString file_;
    bool opens_;
};

} // namespace reprise::probe
