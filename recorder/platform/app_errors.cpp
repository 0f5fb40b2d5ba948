#include "recorder/platform/app_errors.h"

#include "formats/base/text.h"
#include "recorder/platform/fault_log.h"
#include "recorder/platform/python_hooks.h"
#include "recorder/platform/qt_symbols.h"
#include "recorder/runtime/barrier.h"

#include <QRegularExpression>

#include <QCoreApplication>
#include <array>
#include <atomic>
#include <mutex>
#include <set>

namespace reprise::probe {
namespace {

/// An app may chain handlers, or put an earlier one back. So the probe has a handler for each one of the
/// app's, which calls that one.
constexpr std::size_t mostMessageHandlers = 16;

struct ErrorHooks {
    std::mutex mutex;
    std::function<void()> onWritten;
    std::set<std::string> repeats;
    std::set<std::string> writtenWithStack;
    std::atomic<bool> isQuitting = false;
    std::array<std::atomic<QtMessageHandler>, mostMessageHandlers> appHandlers{};
    /// The handler that Qt had at the last look.
    QtMessageHandler inFront = nullptr;
    QtMessageHandler qtsOwnHandler = nullptr;
};

/// It is never destroyed, because messages come until the process ends.
ErrorHooks& errorHooks() {
    static auto* hooks = new ErrorHooks;
    return *hooks;
}

std::string withoutSeparators(std::string_view text, std::size_t mostBytes) {
    std::string kept = clipped(text, mostBytes);
    std::erase_if(kept, [](char byte) {
        return byte == wire::faultStart || byte == wire::faultSeparator || byte == wire::faultEnd;
    });
    return kept;
}

void writeError(wire::FaultKind kind, std::string_view message, std::string_view frames) {
    constexpr std::size_t mostRepeats = 1000;
    // A stack costs a millisecond, and the host keeps the one that came first with a text.
    constexpr std::size_t mostStacks = 50;
    if (!faults::takesErrors())
        return;
    const std::string text = withoutSeparators(message, 2000);
    ErrorHooks& hooks = errorHooks();
    std::unique_lock lock(hooks.mutex);
    if (hooks.repeats.size() > mostRepeats)
        hooks.repeats.clear();
    if (!hooks.repeats.insert(text).second)
        return;
    const bool takesStack = kind == wire::FaultKind::Critical && frames.empty() &&
                            hooks.writtenWithStack.size() < mostStacks &&
                            hooks.writtenWithStack.insert(text).second;
    faults::write(kind, text, takesStack ? faults::Stack::OfThisThread : faults::Stack::None,
                  withoutSeparators(frames, 20'000));
    if (hooks.onWritten)
        hooks.onWritten();
}

/// The QML engine logs its errors as warnings, with a file and no function. Nothing for its mere warnings,
/// such as a binding loop. Otherwise it gives the place.
std::optional<QString> placeOfQmlError(const QMessageLogContext& context, const QString& message) {
    if (context.function || qstrcmp(context.category, "default") != 0)
        return std::nullopt;
    const QString file = qstrlen(context.file) > 0 ? QString::fromUtf8(context.file) : "<Unknown File>";
    if (message.startsWith("QQmlComponent: Component is not ready"))
        return QString();
    if (!message.startsWith(file + u':'))
        return std::nullopt;
    // What a script throws has a line and no column. The other errors keep a component from loading.
    // A StackView quotes those in a warning of its own.
    const QRegularExpression error(
        R"(^:\d+: (?!QML |Unable to assign)|(?:^|: QML StackView: .*)(?::-?\d+){0,2}:? (?:\w*Error: |Syntax error)"
        R"(|Expected token|Unexpected token|Cannot assign to|Invalid property assignment|No such file or directory)"
        R"(|\S+ is not a type|Type \S+ unavailable|module \S+ is not installed|Required property))");
    const QString rest = message.mid(file.size());
    return error.match(rest).hasMatch() ? std::optional(file + rest.section(": ", 0, 0)) : std::nullopt;
}

void noteMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtCriticalMsg) {
        // console.error in QML has no frame of its own on the thread's stack.
        const bool isOfScript =
            context.file && (qstrcmp(context.category, "qml") == 0 || qstrcmp(context.category, "js") == 0);
        writeError(wire::FaultKind::Critical, message.trimmed().toStdString(),
                   isOfScript ? "  " + std::string(context.file) + ":" + std::to_string(context.line) : "");
    } else if (type == QtWarningMsg && !errorHooks().isQuitting) {
        if (const auto place = placeOfQmlError(context, message))
            writeError(wire::FaultKind::Qml, message.trimmed().toStdString(),
                       place->isEmpty() ? "" : "  " + place->toStdString());
    }
}

/// A message that passes several of these is a repeat from the second on.
template <std::size_t Index>
void handleMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    guarded("a message of the app", [&] { noteMessage(type, context, message); });
    errorHooks().appHandlers[Index].load()(type, context, message);
}

template <std::size_t... Indices>
constexpr std::array<QtMessageHandler, sizeof...(Indices)>
makeMessageHandlers(std::index_sequence<Indices...> /*all*/) {
    return {handleMessage<Indices>...};
}

constexpr auto ownHandlers = makeMessageHandlers(std::make_index_sequence<mostMessageHandlers>());

/// The probe's handler that calls this one. It is this one itself if that is the probe's, or none is left.
QtMessageHandler handlerInFrontOf(QtMessageHandler handler) {
    if (std::ranges::find(ownHandlers, handler) != ownHandlers.end())
        return handler;
    for (std::size_t index = 0; index < ownHandlers.size(); ++index) {
        auto& next = errorHooks().appHandlers[index];
        if (QtMessageHandler taken = nullptr;
            next.compare_exchange_strong(taken, handler) || taken == handler)
            return ownHandlers[index];
    }
    return handler;
}

/// Stands in for qInstallMessageHandler. The app gets its own earlier handler back, which PyQt depends on.
QtMessageHandler installBehindProbe(QtMessageHandler handler) {
    const QtMessageHandler earlier =
        qInstallMessageHandler(handlerInFrontOf(handler ? handler : errorHooks().qtsOwnHandler));
    const auto* own = std::ranges::find(ownHandlers, earlier);
    return own == ownHandlers.end() ? earlier : errorHooks().appHandlers[own - ownHandlers.begin()].load();
}

/// Stands in for QCoreApplication::exit.
void exitAndTellWhere(int code) {
    if (code != 0 && faults::takesErrors())
        faults::write(wire::FaultKind::ExitAsked, std::to_string(code & 0xFF), faults::Stack::OfThisThread);
    QCoreApplication::exit(code);
}

} // namespace

AppErrors::AppErrors(std::function<void()> onWritten) {
    {
        const std::lock_guard lock(errorHooks().mutex);
        errorHooks().onWritten = std::move(onWritten);
        errorHooks().isQuitting = false;
    }
    errorHooks().qtsOwnHandler = qInstallMessageHandler(qInstallMessageHandler(nullptr));
    keepMessageHandler();
    redirectFaultSources({.installMessageHandler = installBehindProbe, .exit = exitAndTellWhere});
    hookPython([](std::string_view text, std::string_view frames) {
        writeError(wire::FaultKind::Exception, text, frames);
    });
}

AppErrors::~AppErrors() {
    const std::lock_guard lock(errorHooks().mutex);
    errorHooks().onWritten = nullptr;
    errorHooks().isQuitting = true;
}

void AppErrors::keepMessageHandler() {
    // Qt tells which handler it has only as it is given another.
    QtMessageHandler& inFront = errorHooks().inFront;
    const QtMessageHandler current = qInstallMessageHandler(inFront);
    if (current == inFront)
        return;
    inFront = handlerInFrontOf(current);
    qInstallMessageHandler(inFront);
}

void AppErrors::forgetRepeats() {
    const std::lock_guard lock(errorHooks().mutex);
    errorHooks().repeats.clear();
}

void AppErrors::appIsQuitting() {
    errorHooks().isQuitting = true;
}

} // namespace reprise::probe
