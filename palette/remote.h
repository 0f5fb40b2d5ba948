#pragma once

#include "engine/person/port.h"
#include "formats/json.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace reprise::palette {

QString stringAt(const json::object& object, std::string_view key);

/// The host, as the palette's thread sees it: a view that refreshes itself, and commands that never block.
class Remote : public QObject {
public:
    Remote(PalettePort& port, std::function<void()> onView, std::function<void(const json::object&)> onInput);
    ~Remote() override;

    const json::object& view() const { return view_; }

    /// Commands are carried out one after another, on another thread.
    void send(const json::object& command);
    /// For a quick command that must not wait behind a replay.
    void sendNow(const json::object& command) { port_.act(compactJson(command)); }
    /// Changes the recording, unless it has moved on from revision `rev`.
    void edit(json::object arguments, std::int64_t rev);
    void play(const char* tool, const json::object& arguments);

private:
    void refreshSoon();

    PalettePort& port_;
    std::function<void()> onView_;
    json::object view_;
    std::atomic<bool> stale_ = false;
    QThreadPool worker_;
};

} // namespace reprise::palette
