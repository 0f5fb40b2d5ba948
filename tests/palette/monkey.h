#pragma once

#include "formats/base/text.h"
#include "tests/support/person.h"

#include <random>

namespace reprise::testing {

/// Makes random gestures in a gallery of controls with real input. It knows nothing of how they are recorded.
class Monkey {
public:
    Monkey(const Sandbox& box, const Tools& app, unsigned seed)
        : app_(app), hands_(box, app), random_(seed) {}

    /// Input is handled in order, so once the app has seen a Shift it has seen all that came before.
    void settle() const {
        const std::string before = app_.file("shifts.txt");
        eventually("the app catches up", [&] {
            hands_.keys({"Shift_R"});
            app_.must("read_clipboard");
            return app_.file("shifts.txt") != before;
        });
    }

protected:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    std::string any(const Words& words) { return words[below(static_cast<int>(words.size()))]; }
    static std::string named(const std::string& name) { return R"({"name":")" + name + "\"}"; }
    std::string currentTab() const {
        const std::string state = app_.file("state.txt");
        return state.substr(state.find("\nTab=") + 5, 1);
    }

    void typeInto(const std::string& target) {
        hands_.click(target, {"1"}, 10 + below(50));
        if (below(3) == 0)
            hands_.keys({"ctrl+a"});
        hands_.type(any({"a", "Se", "two words", "12", "${x}", "<b>\"", "Z"}));
        if (below(3) == 0)
            hands_.keys({any({"BackSpace", "Return", "Tab", "Home"})});
    }

    const Tools& app_;
    Hands hands_;
    std::mt19937 random_;
};

inline unsigned setting(const char* name, unsigned fallback) {
    return std::getenv(name) ? static_cast<unsigned>(std::stoi(std::getenv(name))) : fallback;
}

/// The replay of each demonstration must end in the state that the demonstration did.
template <class Kind>
void compareWithReplays(const Words& command, const std::string& title) {
    Sandbox box;
    box.write("data/a.txt", "a");
    box.environment["REPRISE_SECRET_PASSWORD"] = "hunter2";
    const Launched app(box, command, {"--fresh", "--files", "data"});
    const unsigned first = setting("REPRISE_MONKEY_SEED", 1);
    const unsigned count = setting("REPRISE_MONKEY_RUNS", 8);
    unsigned same = 0;
    for (unsigned seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        app.must("recording", R"({"op":"start","reset":true})");
        Hands(box, app).awaitFocus(title);
        Kind monkey(box, app, seed);
        for (int gesture = 0; gesture < 20; ++gesture)
            monkey.gesture();
        // A last click commits whatever is being edited.
        monkey.finish();
        monkey.settle();
        app.must("recording", R"({"op":"stop"})");
        const std::string shown = app.file("state.txt") + app.events();
        const std::string recording = app.recorded();
        INFO(recording);
        const json::object replay = app.call("recording", R"({"op":"replay"})");
        CHECK(member(replay, "step") + textAt(replay, "message") == "");
        const std::string replayed = app.file("state.txt") + app.events();
        CHECK(replayed == shown);
        same += flagAt(replay, "passed") && replayed == shown ? 1 : 0;
    }
    MESSAGE(same << " of " << count << " replays ended in the same state");
}

} // namespace reprise::testing
