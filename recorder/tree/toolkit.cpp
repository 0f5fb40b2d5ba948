#include "recorder/tree/toolkit.h"

#include "recorder/core/failure.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QStyleHints>

#include <algorithm>
#include <dlfcn.h>

namespace reprise::probe {
namespace {

Toolkits* currentToolkits = nullptr;

} // namespace

Toolkits::Toolkits() {
    currentToolkits = this;
    // The probe cannot see into what the platform draws.
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeMenuBar);
    // As on a desktop. Quick's controls would otherwise ignore the pointer.
    if (QGuiApplication::platformName() == "offscreen")
        QGuiApplication::styleHints()->setUseHoverEffects(true);
    if (QCoreApplication::instance()->inherits("QApplication"))
        load("widgets");
}

Toolkits::~Toolkits() {
    currentToolkits = nullptr;
}

std::vector<Toolkit*> Toolkits::all() {
    return currentToolkits ? currentToolkits->byUse_ : std::vector<Toolkit*>();
}

void Toolkits::markUsed(const Toolkit& toolkit) {
    std::stable_partition(currentToolkits->byUse_.begin(), currentToolkits->byUse_.end(),
                          [&](const Toolkit* each) { return each == &toolkit; });
}

quint64 Toolkits::moment() {
    return currentToolkits->moment_;
}

void Toolkits::requireLoaded() {
    if (currentToolkits && !currentToolkits->problem_.isEmpty())
        throw hopeless(currentToolkits->problem_);
}

void Toolkits::load(const QString& name) {
    if (tried_.contains(name))
        return;
    tried_ << name;
    Dl_info own{};
    dladdr(static_cast<void*>(&currentToolkits), &own);
    const QString file = QFileInfo(QString::fromLocal8Bit(own.dli_fname)).canonicalPath() +
                         "/../../libreprise-" + name + ".so";
    void* library = dlopen(file.toLocal8Bit().constData(), RTLD_NOW | RTLD_LOCAL);
    if (const auto make =
            library ? reinterpret_cast<Toolkit* (*)()>(dlsym(library, "reprise_make_toolkit")) : nullptr) {
        byUse_.push_back(loaded_.emplace_back(make()).get());
        return;
    }
    const QString cause = QString::fromLocal8Bit(dlerror());
    problem_ = name == "quick" && !QFileInfo::exists(file)
                   ? "this Reprise was built without Qt Quick, which the app shows. Install Qt Quick's "
                     "development package, and build Reprise again"
                   : "the adapter for " + name + " did not load: " + cause;
    qWarning("reprise: %s", qPrintable(problem_));
}

void Toolkits::observe(QObject* receiver, QEvent* event) {
    ++moment_;
    if (event->type() == QEvent::Show &&
        (receiver->inherits("QQuickWindow") || receiver->inherits("QQuickWidget")))
        load("quick");
    for (const auto& toolkit : loaded_)
        toolkit->observe(receiver, event);
}

} // namespace reprise::probe
