#include "palette/parts/remote.h"

namespace reprise::palette {

Remote::Remote(PalettePort& port, std::function<void()> onState,
               std::function<void(const ForwardedInput&)> onInput)
    : port_(port), onState_(std::move(onState)), onInput_(std::move(onInput)) {
    wakeUp_.setSingleShot(true);
    QObject::connect(&wakeUp_, &QTimer::timeout, &wakeUp_, [this] { collect(); });
    const auto stateChanged = [this] { leave([](Inbox& inbox) { inbox.stateChanged = true; }); };
    const auto input = [this](const ForwardedInput& forwarded) {
        leave([&](Inbox& inbox) { inbox.inputs.push_back(forwarded); });
    };
    port_.setListener({stateChanged, input});
    stateChanged();
}

Remote::~Remote() {
    port_.setListener({});
}

void Remote::leave(const std::function<void(Inbox&)>& change) {
    const std::lock_guard lock(mutex_);
    if (!inbox_) {
        inbox_ = Inbox();
        QMetaObject::invokeMethod(&wakeUp_, "start", Qt::QueuedConnection);
    }
    change(*inbox_);
}

void Remote::collect() {
    std::unique_lock lock(mutex_);
    const Inbox inbox = std::exchange(inbox_, std::nullopt).value_or(Inbox());
    lock.unlock();
    if (inbox.stateChanged) {
        if (PaletteState state = port_.state(); state != state_) {
            state_ = std::move(state);
            onState_();
        }
    }
    for (const ForwardedInput& input : inbox.inputs)
        onInput_(input);
}

} // namespace reprise::palette
