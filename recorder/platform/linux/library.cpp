#include "recorder/platform/library.h"

#include <QFileInfo>

#include <dlfcn.h>

namespace reprise::probe {

Library::Library(const QString& file)
    : handle_(dlopen(QFile::encodeName(file).constData(), RTLD_NOW | RTLD_LOCAL)) {
    if (!handle_)
        error_ = QString::fromLocal8Bit(dlerror());
}

QString Library::adapterFile(const QString& name) {
    Dl_info probe{};
    dladdr(reinterpret_cast<void*>(&adapterFile), &probe);
    return QFileInfo(QFile::decodeName(probe.dli_fname)).canonicalPath() + "/../../libreprise-" + name +
           ".so";
}

void* Library::resolve(const char* name) {
    void* symbol = handle_ ? dlsym(handle_, name) : nullptr;
    if (handle_ && !symbol)
        error_ = QString::fromLocal8Bit(dlerror());
    return symbol;
}

} // namespace reprise::probe
