#pragma once

#include "engine/person/pacer.h"
#include "engine/person/port.h"
#include "engine/session.h"

namespace reprise {

/// What the palette shows and does. Its commands are the same tools that an agent calls, as the person.
class PaletteModel : public PalettePort {
public:
    /// `name` is what Done exports the recording as, if it is known.
    PaletteModel(Session& session, std::string name, std::function<void(const std::string&)> onExport);
    ~PaletteModel() override;

    std::string view() override;
    void act(const std::string& command) override;
    void subscribe(std::function<void()> changed, std::function<void(const std::string&)> input) override;

    /// What the app passes on because it holds the pointer or the keyboard.
    void passInput(const json::object& input);
    /// Whether the person has work that they have neither exported nor let go.
    bool holdsWork() const;
    bool wantsToQuit() const { return quit_; }
    /// Closes the palette.
    void end();

private:
    void carryOut(const std::string& op, const json::object& command);
    json::object call(const std::string& tool, const json::object& arguments);
    void tendResources(const std::string& op, const json::object& command);
    void refreshLists();
    void showLists(const json::object& lists);
    void record();
    void done();
    void exportAs(const std::string& name, bool asCpp = false);
    void addCheck(const json::object& check);
    void answer(const json::object& command);
    void play(const std::string& tool, const json::object& arguments);

    void changed();

    Session& session_;
    std::function<void(const std::string&)> onExport_;
    mutable std::mutex mutex_;
    std::string name_;
    Pacer pacer_{[this] { changed(); }};
    /// The lists that the palette has asked for: `history`, `tests`, `resources` and a repair's `proposal`.
    json::object lists_;
    /// Counts the times that the person has pressed Done and must now name the test.
    std::int64_t namesAsked_ = 0;
    std::mutex subscribers_;
    std::function<void()> changed_;
    std::function<void(const std::string&)> input_;
    std::atomic<bool> finished_ = false;
    std::atomic<bool> quit_ = false;
    std::atomic<bool> ended_ = false;
};

} // namespace reprise
