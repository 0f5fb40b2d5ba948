#include "palette/remote.h"

namespace reprise::palette {

QString stringAt(const json::object& object, std::string_view key) {
    return QString::fromStdString(textAt(object, key));
}

Remote::Remote(PalettePort& port, std::function<void()> onView,
               std::function<void(const json::object&)> onInput)
    : port_(port), onView_(std::move(onView)) {
    worker_.setMaxThreadCount(1);
    port_.subscribe([this] { refreshSoon(); },
                    [this, onInput = std::move(onInput)](const std::string& input) {
                        QMetaObject::invokeMethod(
                            this, [onInput, input] { onInput(parseJson(input).as_object()); },
                            Qt::QueuedConnection);
                    });
    refreshSoon();
}

Remote::~Remote() {
    port_.subscribe({}, {});
    worker_.clear();
    worker_.waitForDone();
}

void Remote::refreshSoon() {
    if (stale_.exchange(true))
        return;
    const auto refresh = [this] {
        stale_ = false;
        if (json::object view = parseJson(port_.view()).as_object(); view != view_) {
            view_ = std::move(view);
            onView_();
        }
    };
    QMetaObject::invokeMethod(this, refresh, Qt::QueuedConnection);
}

void Remote::send(const json::object& command) {
    worker_.start([this, text = compactJson(command)] { port_.act(text); });
}

void Remote::edit(json::object arguments, std::int64_t rev) {
    arguments["rev"] = rev;
    send({{"op", "edit"}, {"arguments", std::move(arguments)}});
}

void Remote::play(const char* tool, const json::object& arguments) {
    send({{"op", "play"}, {"tool", tool}, {"arguments", arguments}});
}

} // namespace reprise::palette
