#include "engine/explore/moves.h"

#include "formats/base/pattern.h"
#include "formats/base/text.h"

#include <cmath>

namespace reprise {
namespace {

/// Of a move that is rarely the way to anything.
constexpr double rare = 0.15;

class MoveMaker {
public:
    MoveMaker(const wire::OfferedControl& control, bool mayPressKeys, std::vector<Move>& moves)
        : control_(control), target_{.ref = control.ref}, mayPressKeys_(mayPressKeys), moves_(moves) {}

    void addAll() {
        if (control_.is(ElementState::Disabled))
            return;
        switch (control_.role) {
        case Role::MenuItem:
            return add("choose", 1, steps::Menu{control_.path});
        case Role::Menu:
            return addOpening("open", rare, steps::Click{target_}, steps::Menu{control_.path});
        case Role::Button:
        case Role::CheckBox:
        case Role::Radio:
        case Role::Section:
            return addForButton();
        case Role::Tab:
            add("close", rare / 2, steps::Close{target_});
            return control_.is(ElementState::Selected) ? void() : add("select", 1, steps::Select{target_});
        case Role::Combo:
            return addForCombo();
        case Role::Text:
            return addTexts(1.5);
        case Role::Spin:
        case Role::Slider:
            return addNumbers();
        case Role::Date:
        case Role::Calendar:
            for (const char* keys : {"Up", "Down", "PageUp", "PageDown"})
                addKeys(keys, 0.2);
            return;
        case Role::List:
        case Role::Table:
        case Role::Tree:
            return addForView();
        case Role::Row:
            return addForRow();
        case Role::Cell:
            return addTexts(1.5);
        case Role::Header:
        case Role::Link:
            return add("click", 0.5, steps::Click{target_});
        case Role::Widget:
        case Role::Shape:
            return addForCanvas();
        case Role::Dialog:
        case Role::Window:
            return add("close", rare, steps::Close{target_});
        case Role::Popup:
            return add("close", rare, steps::Press{"Escape"});
        default:
            // A password is never guessed, because that may lock an account.
            return;
        }
    }

private:
    /// A large table must not crowd out the buttons beside it.
    void add(std::string manner, double share, Action action) {
        const bool isPart = control_.peers > 0;
        moves_.push_back({control_.key, std::move(manner),
                          isPart ? share / std::sqrt(std::max(1, control_.peers / 2)) : share,
                          std::move(action), !isPart});
    }

    void addOpening(std::string manner, double share, Action action, Action asMenuStep) {
        add(std::move(manner), share, std::move(action));
        moves_.back().asMenuStep = std::move(asMenuStep);
    }

    void addRightClick(double share, const Target& target) {
        addOpening("right-click", share, steps::Click{.target = target, .button = MouseButton::Right},
                   steps::ContextMenu{target});
    }

    void addKeys(const std::string& keys, double share) {
        if (mayPressKeys_)
            add("press " + keys, share, steps::Press{keys, target_});
    }

    void addToggle(double share) {
        if (control_.is(ElementState::Checked) && control_.role != Role::Radio)
            add("turn off", share, steps::SetChecked{target_, false});
        else if (control_.is(ElementState::Unchecked) || control_.is(ElementState::Mixed))
            add("turn on", share, steps::SetChecked{target_});
    }

    void addForButton() {
        if (control_.role != Role::Button)
            return addToggle(0.8);
        // One of a group that is down may refuse to come up, so a button is only ever clicked.
        if (control_.opensMenu)
            addOpening("click", 1, steps::Click{target_}, steps::Menu{{}, target_});
        else
            add("click", control_.givesUp ? 0.25 : 1, steps::Click{target_});
    }

    void addForCombo() {
        for (std::size_t at = 0; at < control_.values.size(); ++at)
            add("select " + std::to_string(at), 1.5 / static_cast<double>(control_.values.size()),
                steps::Select{target_, control_.values[at]});
        if (control_.takesText)
            addTexts(1);
    }

    /// Enter mostly puts the value to use at once. A cell takes it anyway.
    void addTyping(const std::string& name, double share, const std::string& text) {
        add("type " + name, 0.7 * share, steps::Type{target_, text});
        if (mayPressKeys_ && control_.role != Role::Cell && control_.role != Role::Slider)
            add("submit " + name, 0.3 * share, steps::Type{.target = target_, .text = text, .commit = true});
    }

    void addTexts(double share) {
        for (const TypedValue& value : valuesToType())
            addTyping(value.name, share * value.share, value.text);
    }

    /// A value outside the range would only be refused.
    void addNumbers() {
        const auto numberIn = [](const std::string& text) {
            return std::atof(replaced(text, ",", ".").c_str());
        };
        Strings texts = control_.values;
        for (const char* text : {"-1", "0", "1", "2", "7"})
            if (control_.values.size() != 2 || (numberIn(text) > numberIn(control_.values[0]) &&
                                                numberIn(text) < numberIn(control_.values[1])))
                texts.emplace_back(text);
        for (std::size_t at = 0; at < texts.size(); ++at)
            addTyping(at < control_.values.size() ? "end " + std::to_string(at) : texts[at],
                      1.5 / static_cast<double>(texts.size()), texts[at]);
    }

    void addForView() {
        add("click", rare, steps::Click{target_});
        addRightClick(0.3, target_);
        for (const char* keys : {"Ctrl+A", "Delete", "End"})
            addKeys(keys, rare);
    }

    void addForRow() {
        add("click", 1, steps::Click{target_});
        add("double-click", 0.3, steps::Click{target_, 2});
        add("Ctrl-click", rare, steps::Click{.target = target_, .modifiers = {"Ctrl"}});
        addRightClick(0.5, target_);
        addToggle(0.5);
        if (control_.is(ElementState::Collapsed) || control_.is(ElementState::Expanded))
            add(control_.is(ElementState::Collapsed) ? "expand" : "collapse",
                control_.is(ElementState::Collapsed) ? 0.7 : rare,
                steps::Expand{target_,
                              control_.is(ElementState::Collapsed) ? std::nullopt : std::optional(false)});
    }

    void addForCanvas() {
        const Rect bounds = control_.bounds.value_or(Rect());
        add("click", 0.4, steps::Click{target_});
        add("double-click", rare, steps::Click{target_, 2});
        addRightClick(0.3, target_);
        constexpr int smallestCanvas = 48;
        if (std::min(bounds.width, bounds.height) < smallestCanvas && control_.role != Role::Shape)
            return;
        add("drag", 0.3,
            steps::Drag{.target = target_, .by = Offset{bounds.width / 4 + 12, bounds.height / 5 + 12}});
        if (control_.role == Role::Shape)
            return;
        for (const Point quarter : {Point{1, 1}, Point{3, 1}, Point{1, 3}, Point{3, 3}}) {
            Target place = target_;
            place.point = Point{bounds.width * quarter.x / 4, bounds.height * quarter.y / 4};
            add("click " + std::to_string(quarter.x) + std::to_string(quarter.y), rare, steps::Click{place});
        }
    }

    const wire::OfferedControl& control_;
    const Target target_;
    /// A key may be the shortcut of something that is to be avoided.
    bool mayPressKeys_;
    std::vector<Move>& moves_;
};

/// Each path is in the working folder, so nothing else can be read or overwritten.
std::vector<Move> movesInFileDialog(const wire::FileChooserInfo& dialog, const std::string& key,
                                    const Strings& files) {
    constexpr std::size_t mostFiles = 12;
    static const Pattern ending(R"(\*(\.\w+))");
    std::vector<Move> moves{{key, "cancel", 0.3, steps::ChooseFile{.approve = false}}};
    const auto choose = [&](const std::string& manner, double share, const std::string& path) {
        moves.push_back({key, manner, share, steps::ChooseFile{path}});
    };
    const std::string filter = dialog.filter.value_or("");
    const std::string wanted = ending.find(filter).value_or("");
    if (dialog.mode == wire::FileChooserMode::Folder) {
        choose("working folder", 1, "${run.dir}");
        return moves;
    }
    // A dialog asks before it overwrites, and the step would fail for that.
    const auto newName = [&](std::string stem) {
        while (std::ranges::count(files, stem + wanted) > 0)
            stem += "x";
        return stem + wanted;
    };
    if (dialog.takesNew) {
        choose("new file", 1, newName("explored"));
        choose("new file with an awkward name", 0.3, newName("Größe 日本"));
    }
    // A dialog refuses a file that its filter hides.
    const auto isShown = [&](const std::string& file) {
        const std::size_t dot = file.rfind('.');
        return wanted.empty() ||
               (dot != std::string::npos && filter.find("*" + file.substr(dot)) != std::string::npos);
    };
    for (const std::string& file : files)
        if (dialog.mode != wire::FileChooserMode::Save && moves.size() < mostFiles && isShown(file))
            choose("file " + file, 1, file);
    return moves;
}

} // namespace

const std::vector<TypedValue>& valuesToType() {
    // None is a path or a command, because the app may take it for one.
    static const std::vector<TypedValue> values{
        {"word", "Sample", 0.2}, {"number", "3", 0.14},
        {"empty", "", 0.13},     {"long", std::string(300, 'w'), 0.1},
        {"negative", "-1", 0.1}, {"non-ASCII", "Größe 日本語 😀", 0.1},
        {"zero", "0", 0.09},     {"huge", "99999999999", 0.05},
        {"blank", " ", 0.04},    {"markup", R"(<b>'%1 %s" (\)", 0.05}};
    return values;
}

std::vector<Move> movesFor(const wire::OfferedControls& offered, const Strings& files) {
    if (offered.fileChooser.open && !offered.controls.empty())
        return movesInFileDialog(offered.fileChooser, offered.controls.front().key, files);
    std::vector<Move> moves;
    moves.reserve(4 * offered.controls.size());
    for (const wire::OfferedControl& control : offered.controls)
        MoveMaker(control, !offered.keysAreRisky, moves).addAll();
    return moves;
}

std::vector<Step> literalStepsFor(const Step& failed) {
    const Target* target = failed.target();
    if (const auto* typing = failed.as<steps::Type>()) {
        const std::string text = typing->text.value_or("");
        if (target->namesPart())
            return {{steps::Click{*target, 2}},
                    {steps::Press{"Ctrl+A"}},
                    {steps::Keys{.text = (text.empty() ? "\b" : text) + "\n"}}};
        return {{steps::Press{"Ctrl+A", *target}}, {steps::Keys{*target, text.empty() ? "\b" : text}}};
    }
    const auto* selecting = failed.as<steps::Select>();
    if (failed.is<steps::SetChecked>() || (selecting && !selecting->item))
        return {{steps::Click{*target}}};
    if (selecting && target->role == Role::Combo)
        return {{steps::Click{*target}},
                {steps::Click{{.role = Role::List, .window = "popup", .item = selecting->item}}}};
    if (failed.is<steps::Close>() && target->role == Role::Dialog)
        return {{steps::Press{.keys = "Escape", .window = target->window}}};
    // A menu that has failed was closed again, and a file dialog is still as it was.
    return failed.is<steps::Menu>() || failed.is<steps::ChooseFile>() ? std::vector<Step>()
                                                                      : std::vector{failed};
}

} // namespace reprise
