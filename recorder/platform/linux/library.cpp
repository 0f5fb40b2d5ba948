#include "recorder/platform/library.h"
#include "recorder/platform/linux/linked_symbols.h"
#include "recorder/platform/qt_versions.h"

#include <QFileInfo>

#include <dlfcn.h>
#include <typeinfo>

namespace reprise::probe {

Library::Library(const QString& file)
    : handle_(file.isEmpty() ? nullptr : dlopen(QFile::encodeName(file).constData(), RTLD_NOW | RTLD_LOCAL)) {
    if (!handle_)
        error_ = QString::fromLocal8Bit(dlerror());
}

QString Library::adapterFile(const QString& name) {
    if (probeIsInApp())
        return {};
    Dl_info probe{};
    dladdr(reinterpret_cast<void*>(&adapterFile), &probe);
    return QFileInfo(QFile::decodeName(probe.dli_fname)).canonicalPath() + "/../../libreprise-" + name +
           (isQt5 ? "-qt5.so" : ".so");
}

bool Library::probeIsInApp() {
    return findLinkedSymbol != nullptr;
}

bool isOfQtClass(const QObject* object) {
    const auto isInQt = [](const void* address) {
        Dl_info library{};
        return dladdr(address, &library) != 0 &&
               QByteArray(library.dli_fname).contains(isQt5 ? "libQt5" : "libQt6");
    };
    // Python's bindings derive a class from each of Qt's, with that name in its own.
    const char* name = object->metaObject()->className();
    const char* type = typeid(*object).name();
    const bool isBinding = QByteArray(type).endsWith(QByteArray("sip") + name) ||
                           QByteArray(type).endsWith(name + QByteArray("Wrapper"));
    // No address tells a static Qt's code from the app's, so only the names are left.
    if (Library::probeIsInApp())
        return name[0] == 'Q' && type == QByteArray::number(qstrlen(name)) + name;
    return isInQt(name) && (isInQt(type) || isBinding);
}

void* Library::resolve(const char* name) {
    void* symbol = handle_ ? dlsym(handle_, name) : linkedSymbol(name);
    if (handle_ && !symbol)
        error_ = QString::fromLocal8Bit(dlerror());
    return symbol;
}

} // namespace reprise::probe
