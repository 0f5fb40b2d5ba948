#include "palette/pages/page.h"
#include "palette/pages/repair_strip.h"
#include "palette/parts/rows.h"

#include <QApplication>
#include <QShortcut>

namespace reprise::palette {
namespace {

using Change = decltype(command::Edit::change);

Row::Mark markOf(const ShownPart& part) {
    switch (part.outcome) {
    case ShownPart::Outcome::Passed:
        return Row::Passed;
    case ShownPart::Outcome::Failed:
        return Row::Failed;
    case ShownPart::Outcome::NotRun:
        break;
    }
    return Row::None;
}

QString warningFor(const ShownStep& step) {
    if (step.isGap)
        return "Replay stops here. Delete it if it does not matter.";
    if (step.isLink)
        return "Linked: each run reads its own value here.";
    return step.isFragile ? "Found by position, which may change." : "";
}

bool isOneCheck(const ShownStep& step) {
    return step.onlyChecks && step.checks.size() == 1;
}

/// The rows of the list, and the step or check that each stands for. A heading stands for its first step.
struct StepRows {
    std::vector<Row> rows;
    std::vector<StepPlace> places;

    void add(Row row, const StepPlace& place, const ShownStep& step) {
        row.index = places.size();
        row.grouped = !step.group.empty();
        if (row.mark == Row::Failed)
            row.remark = toQt(step.failure);
        rows.push_back(std::move(row));
        places.push_back(place);
    }
};

StepRows stepRowsOf(const PaletteState& state) {
    StepRows list;
    std::string group;
    for (const ShownStep& step : state.steps) {
        if (!step.group.empty() && step.group != group)
            list.add({.kind = Row::Heading, .sentence = toQt(step.group)}, {step.position}, step);
        group = step.group;

        // The sentence of a step that is one check is that check's sentence, so one row does for both.
        const bool oneRow = isOneCheck(step) && step.action.say.empty();
        list.add({.number = QString::number(step.position + 1),
                  .sentence = toQt(step.action.sentence),
                  .remark = warningFor(step),
                  .author = step.author,
                  .mark = markOf(oneRow ? step.checks.front() : step.action)},
                 {step.position}, step);
        if (state.replay.running && state.replay.ofRecording && state.replay.step == step.position + 1)
            list.rows.back().mark = Row::Current;
        if (oneRow)
            continue;
        for (std::size_t index = 0; index < step.checks.size(); ++index) {
            const StepPlace place{step.position, index};
            list.add({.kind = Row::Check,
                      .number = toQt(place.number()),
                      .sentence = claimOf(step.checks[index].sentence),
                      .mark = markOf(step.checks[index])},
                     place, step);
        }
    }
    return list;
}

struct SpeedLabel {
    const char* text;
    /// What a click on it chooses.
    ReplaySpeed next;
};

SpeedLabel labelOf(ReplaySpeed speed) {
    switch (speed) {
    case ReplaySpeed::Slow:
        return {"Slow", ReplaySpeed::Stepwise};
    case ReplaySpeed::Stepwise:
        return {"Stepwise", ReplaySpeed::Fast};
    case ReplaySpeed::Fast:
        break;
    }
    return {"Fast", ReplaySpeed::Slow};
}

class StepsPage : public Page {
public:
    StepsPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), list_(new Rows("Steps", "No steps yet.\nWhat you record appears here.")) {
        list_->setSelectionMode(QAbstractItemView::ContiguousSelection);
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enableButtons(); });
        connect(list_, &QListWidget::itemActivated, this, [this] { edit_->click(); });
        addEditButtons();
        column_->addWidget(list_);
        column_->addWidget(repairs_);
        addReplayButtons();
        addFooter();
    }

    void refresh() override {
        StepRows list = stepRowsOf(state());
        places_ = std::move(list.places);
        list_->present(std::move(list.rows));
        repairs_->refresh();
        const ReplayProgress& replay = state().replay;
        for (QPushButton* button : {replay_, fromHere_, redo_})
            button->setVisible(!replay.running);
        for (QPushButton* button : {pause_, next_, stop_})
            button->setVisible(replay.running);
        pause_->setText(replay.paused ? "Continue" : "Pause");
        pause_->setIcon(icon(replay.paused ? Glyph::Play : Glyph::Pause));
        next_->setEnabled(replay.paused);
        speed_->setText(labelOf(replay.speed).text);
        enableButtons();
    }

private:
    void addEditButtons() {
        QHBoxLayout* row = addRow(column_);
        const auto addWithShortcut = [&](const QString& keys, Glyph glyph, const QString& name,
                                         const QString& tip, const Callback& action) {
            QPushButton* button = addIconButton(row, glyph, name, tipWithKeys(tip, keys), action);
            connect(new QShortcut(QKeySequence(keys), this), &QShortcut::activated, button,
                    &QPushButton::click);
            return button;
        };
        edit_ = addIconButton(row, Glyph::Edit, "Edit", "Edit the value (Enter)", [this] { editValue(); });
        target_ =
            addIconButton(row, Glyph::Target, "Pick target", "Pick its target again", [this] { retarget(); });
        describe_ = addWithShortcut("F2", Glyph::Describe, "Describe", "Describe it in your own words",
                                    [this] { describe(); });
        group_ = addWithShortcut("Ctrl+G", Glyph::Group, "Group",
                                 "Group the selected steps; select several with Shift", [this] { group(); });
        define_ = addIconButton(row, Glyph::Define, "Define",
                                "Turn the selected steps into one step that other tests can use",
                                [this] { define(); });
        unique_ = addIconButton(row, Glyph::Unique, "Unique", "Make the typed text different in each run",
                                [this] { edit(command::MakeUnique{selectedPlace().step}); });
        unlink_ = addIconButton(row, Glyph::Unlink, "Unlink", "Use the recorded value in every run",
                                [this] { edit(command::Unlink{selectedPlace().step}); });
        up_ = addWithShortcut("Ctrl+Up", Glyph::Up, "Move up", "Move up",
                              [this] { moveTo(selectedPlace().step - 1); });
        down_ = addWithShortcut("Ctrl+Down", Glyph::Down, "Move down", "Move down",
                                [this] { moveTo(selectedPlace().step + 1); });
        delete_ = addWithShortcut("Del", Glyph::Delete, "Delete", "Delete", [this] { remove(); });
        row->addStretch();
        undo_ = addWithShortcut("Ctrl+Z", Glyph::Undo, "Undo", "Undo the last change",
                                [this] { edit(command::Undo{}); });
    }

    void addReplayButtons() {
        QHBoxLayout* row = addRow(column_);
        replay_ = addButton(row, "Replay", "Reset the app and replay every step",
                            [this] { remote_.send(command::Replay{}); });
        replay_->setIcon(icon(Glyph::Play));
        fromHere_ = addButton(row, "From here", "Replay from the selected step, with the app as it is now",
                              [this] { remote_.send(command::Replay{selectedPlace().step}); });
        redo_ =
            addButton(row, "Redo here",
                      "Reset, replay the steps before the selected one, and record anew from there", [this] {
                          remote_.send(command::Redo{selectedPlace().step, state().rev});
                      });
        pause_ = addButton(row, "Pause", "Pause or continue the replay",
                           [this] { remote_.send(command::SetPaused{!state().replay.paused}); });
        next_ = addButton(row, "Next", "Do one step", [this] { remote_.send(command::RunNextStep{}); });
        next_->setIcon(icon(Glyph::Next));
        stop_ = addButton(row, "Stop", "Stop the replay", [this] { remote_.send(command::StopReplay{}); });
        stop_->setIcon(icon(Glyph::Stop));
        row->addStretch();
        speed_ = addButton(
            row, {}, "How fast to replay: fast, slow, or a step at a time",
            [this] { remote_.send(command::SetSpeed{labelOf(state().replay.speed).next}); }, "flat");
        speed_->setObjectName("speed");
    }

    void addFooter() {
        QHBoxLayout* footer = addRow(column_);
        const auto addLink = [&](const QString& text, const QString& tip, Navigator::Place place) {
            pageLinks_.push_back(addButton(
                footer, text, tip, [this, place] { navigator_.go(place); }, "flat"));
        };
        addLink("History", "Who changed what, and earlier revisions", Navigator::Place::History);
        addLink("Tests", "Load or run a recorded test", Navigator::Place::Tests);
        addLink("Resources", "Who holds and awaits what on this machine", Navigator::Place::Resources);
        footer->addStretch();
        addIconButton(footer, Glyph::Shade, "Theme", "Switch between light and dark", [] {
            qApp->setProperty("themeChosen", true);
            setDark(!isDark());
        });
        export_ =
            addButton(footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); });
    }

    // The buttons that call these functions are enabled only while a row is selected.

    Row selectedRow() const { return list_->chosen().front(); }
    StepPlace selectedPlace() const { return places_.at(selectedRow().index); }

    const ShownStep& stepAt(const StepPlace& place) const {
        return state().steps.at(place.step - state().steps.front().position);
    }

    /// What Edit and Pick target change. A step that is nothing but one check is edited as that check.
    StepPlace editedPlace() const {
        const StepPlace place = selectedPlace();
        return isOneCheck(stepAt(place)) ? StepPlace{place.step, 0} : place;
    }

    /// The first and last step that the selection touches. A heading stands for its whole group.
    command::StepRange selectedRange() const {
        const Row end = list_->chosen().back();
        std::size_t last = places_.at(end.index).step;
        if (end.kind == Row::Heading)
            while (last < state().steps.back().position && stepAt({last + 1}).group == stepAt({last}).group)
                ++last;
        return {selectedPlace().step, last};
    }

    const ShownPart& partAt(const StepPlace& place) const {
        const ShownStep& step = stepAt(place);
        return place.check ? step.checks.at(*place.check) : step.action;
    }

    void enableButtons() {
        const std::vector<Row> chosen = list_->chosen();
        const bool idle = state().isIdle();
        const bool hasSteps = !state().steps.empty();
        const bool any = idle && !chosen.empty();
        const bool one = any && chosen.size() == 1 && chosen[0].kind != Row::Heading;
        const ShownStep* step = one && chosen[0].kind == Row::Step ? &stepAt(selectedPlace()) : nullptr;
        edit_->setEnabled(one && partAt(editedPlace()).value);
        target_->setEnabled(one && state().appRuns() && partAt(editedPlace()).hasTarget);
        describe_->setEnabled(one);
        up_->setEnabled(step && step->position > 0);
        down_->setEnabled(step && step->position < state().steps.back().position);
        group_->setEnabled(any);
        define_->setEnabled(any);
        const bool isLink = step && step->isLink;
        unlink_->setVisible(isLink);
        unique_->setVisible(!isLink);
        unique_->setEnabled(step && step->canBeMadeUnique);
        delete_->setEnabled(any);
        undo_->setEnabled(idle && state().canUndo);
        replay_->setEnabled(idle && hasSteps && state().canReset());
        fromHere_->setEnabled(any && state().appRuns());
        redo_->setEnabled(any && state().canReset());
        export_->setEnabled(idle && hasSteps);
        for (QPushButton* button : pageLinks_)
            button->setEnabled(idle);
    }

    void edit(const Change& change) { remote_.send(command::Edit{change, state().rev}); }

    /// Asks for a text, and makes the change against the revision that the person saw when they began it.
    void askAndEdit(Prompt prompt, const std::function<Change(const std::string&)>& changeFor) {
        prompt.done = [this, changeFor, seen = state().rev](const QString& text) {
            remote_.send(command::Edit{changeFor(text.toStdString()), seen});
        };
        navigator_.ask(prompt);
    }

    void editValue() {
        const StepPlace place = editedPlace();
        const EditableValue value = partAt(place).value.value_or(EditableValue());
        if (value.kind == EditableValue::Kind::SecretAlias)
            return askForSecret(value.text);
        askAndEdit({.title = "New value for " + toQt(place.number()),
                    .hint = selectedRow().sentence,
                    .value = toQt(value.text)},
                   [place, value](const std::string& text) {
                       return command::SetValue{place, {value.kind, value.field, text}};
                   });
    }

    void askForSecret(const std::string& alias) {
        navigator_.ask({.title = "The password for '" + toQt(alias) + "'",
                        .hint = QString("It is kept in %1, never in the test.").arg(usersFileName),
                        .confirm = "Keep",
                        .masked = true,
                        .done = [this, alias](const QString& value) {
                            remote_.send(command::StoreSecret{alias, Secret(value.toStdString())});
                        }});
    }

    void retarget() {
        navigator_.askForTarget([this, place = editedPlace(), seen = state().rev](const Target& target) {
            remote_.send(command::Edit{command::SetTarget{place, target}, seen});
        });
    }

    void describe() {
        const StepPlace place = selectedPlace();
        askAndEdit({.title = "Describe " + toQt(place.number()),
                    .hint = "Leave it empty for the plain wording.",
                    .value = toQt(partAt(place).say)},
                   [place](const std::string& say) {
                       return command::Describe{place, say};
                   });
    }

    void group() {
        const command::StepRange range = selectedRange();
        askAndEdit({.title = QString("Group steps %1 to %2").arg(range.first + 1).arg(range.last + 1),
                    .hint = "Say what they do, or leave it empty to ungroup them.",
                    .value = toQt(stepAt({range.first}).group)},
                   [range](const std::string& say) {
                       return command::Group{range, say};
                   });
    }

    void define() {
        const command::StepRange range = selectedRange();
        askAndEdit(
            {.title = QString("Make one step of steps %1 to %2").arg(range.first + 1).arg(range.last + 1),
             .hint =
                 "Say what they do. Put the values that may vary in braces: Add {qty=2} × {product=Stapler}",
             .value = toQt(stepAt({range.first}).group)},
            [range](const std::string& say) {
                return command::Define{range, say};
            });
    }

    void moveTo(std::size_t position) {
        list_->selectWhenListed(QString::number(position + 1));
        edit(command::Move{selectedPlace().step, position});
    }

    void remove() {
        if (list_->chosen().size() == 1 && selectedRow().kind == Row::Check)
            edit(command::DeleteCheck{selectedPlace()});
        else
            edit(command::DeleteSteps{selectedRange()});
    }

    Rows* list_;
    std::vector<StepPlace> places_;
    RepairStrip* repairs_ = new RepairStrip(remote_);
    QPushButton *define_{}, *unique_{}, *unlink_{};
    QPushButton *edit_{}, *target_{}, *describe_{}, *group_{}, *up_{}, *down_{}, *delete_{}, *undo_{};
    QPushButton *replay_{}, *fromHere_{}, *redo_{}, *pause_{}, *next_{}, *stop_{}, *speed_{}, *export_{};
    std::vector<QPushButton*> pageLinks_;
};

} // namespace

Page* makeStepsPage(Remote& remote, Navigator& navigator) {
    return new StepsPage(remote, navigator);
}

} // namespace reprise::palette
