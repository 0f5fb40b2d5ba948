#pragma once

#include "tests/support/person.h"

namespace reprise::testing {

/// A person who works in Order Desk, and takes in the result of each action before the next.
class Clerk {
public:
    explicit Clerk(const Hands& hands) : hands_(hands) {}

    void click(const std::string& target, const Words& how = {"1"}, int across = 50) const;
    void press(const std::string& button) const;
    /// Presses a button that opens or closes a dialog, and turns to the window with this title.
    void press(const std::string& button, const std::string& nextWindow) const;
    void menu(const Words& path, bool open = false) const;
    /// Replaces what the focused field holds.
    void type(const std::string& text) const;
    void typeInto(const std::string& target, const std::string& text) const;
    void turnTo(const std::string& window) const { hands_.awaitFocus(window); }
    void see(const std::string& text) const;

    void openTab(const std::string& name) const;
    void chooseProduct(const std::string& product) const;
    void addToCart(const std::string& product, const std::string& quantity = {}) const;
    void chooseOrder(const std::string& number, const Words& how = {"1"}) const;

private:
    void pause() const;

    const Hands& hands_;
};

/// Ordinary work, which is shown to the recorder with no check.
struct DeskTask {
    std::string name;
    /// The planted bugs in the features that it uses.
    Words bugs;
    std::function<void(const Clerk&)> show;
};

const std::vector<DeskTask>& deskTasks();

/// The password that the tasks log in with.
inline const std::string clerksPassword = "rubberband";

} // namespace reprise::testing
