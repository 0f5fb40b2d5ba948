#pragma once
#include <QObject>
#include <QString>

namespace reprise::probe {

/// A shared library. It is never unloaded, because the app may come to hold its code in a connection. Each
/// system defines this in its own folder.
class Library {
public:
    explicit Library(const QString& file);

    /// Where the adapter of a toolkit is installed, given its name: "widgets" or "quick".
    /// Empty if the adapters are linked into the app.
    static QString adapterFile(const QString& name);

    /// Whether the probe is linked into the app, and is no library itself.
    static bool probeIsInApp();

    bool isLoaded() const { return handle_ != nullptr; }
    /// Null if it exports none of that name.
    template <class Function>
    Function* function(const char* name) {
        return reinterpret_cast<Function*>(resolve(name));
    }
    /// The system's words for why loading or the last look-up failed.
    const QString& error() const { return error_; }

private:
    void* resolve(const char* name);

    void* handle_;
    QString error_;
};

/// Whether the object is of one of Qt's own classes, and so does only what Qt documents. A subclass counts as
/// the app's even if it has no Q_OBJECT.
bool isOfQtClass(const QObject* object);

} // namespace reprise::probe
