#include "palette/pages/page.h"
#include "palette/pages/repair_strip.h"
#include "palette/pages/replay_row.h"
#include "palette/pages/step_rows.h"
#include "palette/pages/step_strips.h"

#include <QApplication>
#include <QShortcut>

namespace reprise::palette {
namespace {

using Change = decltype(command::Edit::change);

QString wordsFor(const command::StepRange& range) {
    return range.first == range.last ? QString("step %1").arg(range.first + 1)
                                     : QString("steps %1 to %2").arg(range.first + 1).arg(range.last + 1);
}

class StepsPage : public Page {
public:
    StepsPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), list_(new Rows("Steps", "No steps yet.\nWhat you record appears here.")) {
        list_->setSelectionMode(QAbstractItemView::ContiguousSelection);
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
            redoQuestion_->hide();
            enableButtons();
        });
        connect(list_, &QListWidget::itemActivated, this, [this] { edit_->click(); });
        for (QWidget* part : std::initializer_list<QWidget*>{replayRow_, list_, accept_, repairs_})
            column_->addWidget(part);
        addEditButtons();
        column_->addWidget(redoQuestion_);
        addFooter();
    }

    void refresh() override {
        StepRows list = stepRowsOf(state());
        places_ = std::move(list.places);
        list_->present(std::move(list.rows));
        repairs_->refresh();
        accept_->refresh();
        redoQuestion_->refresh();
        enableButtons();
    }

private:
    void addEditButtons() {
        auto* grid = new QVBoxLayout;
        grid->setSpacing(3);
        column_->addLayout(grid);
        QHBoxLayout* row = addRow(grid);
        const auto add = [&](const QString& text, const QString& tip, const Callback& action,
                             const QString& keys = {}) {
            QPushButton* button =
                addButton(row, text, keys.isEmpty() ? tip : tipWithKeys(tip, keys), action, "tool");
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            if (!keys.isEmpty())
                connect(new QShortcut(QKeySequence(keys), this), &QShortcut::activated, button,
                        &QPushButton::click);
            return button;
        };
        edit_ = add("Edit", "Edit the value (Enter)", [this] { editValue(); });
        target_ = add("Pick target", "Pick its target again", [this] { retarget(); });
        describe_ = add(
            "Describe", "Describe it in your own words", [this] { describe(); }, "F2");
        delete_ = add(
            "Delete", "Delete what is selected", [this] { remove(); }, "Del");
        row = addRow(grid);
        up_ = add(
            "Move up", "Do it a step earlier", [this] { moveTo(selectedPlace().step - 1); }, "Ctrl+Up");
        down_ = add(
            "Move down", "Do it a step later", [this] { moveTo(selectedPlace().step + 1); }, "Ctrl+Down");
        group_ = add(
            "Group", "Group the selected steps; select several with Shift", [this] { group(); }, "Ctrl+G");
        undo_ = add(
            "Undo", "Undo the last change", [this] { edit(command::Undo{}); }, "Ctrl+Z");
        row = addRow(grid);
        insert_ = add("Insert here",
                      "Reset, replay the steps before the selected one, and record new ones there. The later "
                      "steps stay",
                      [this] {
                          remote_.send(command::Redo{selectedPlace().step, state().rev, true});
                      });
        redo_ = add("Redo here", "Reset, replay the steps before the selected one, and record the rest anew",
                    [this] { redoQuestion_->ask(selectedPlace().step); });
        define_ = add("Define", "Turn the selected steps into one step that other tests can use",
                      [this] { define(); });
        unique_ = add("Unique", "Make the typed text different in each run",
                      [this] { edit(command::MakeUnique{selectedPlace().step}); });
        unlink_ = add("Unlink", "Use the recorded value in every run",
                      [this] { edit(command::Unlink{selectedPlace().step}); });
    }

    void addFooter() {
        QHBoxLayout* footer = addRow(column_);
        footer->setSpacing(2);
        const auto addLink = [&](const QString& text, const QString& tip, Navigator::Place place) {
            pageLinks_.push_back(addButton(
                footer, text, tip, [this, place] { navigator_.go(place); }, "flat"));
        };
        addLink("History", "Who changed what, and earlier revisions", Navigator::Place::History);
        addLink("Tests", "Load or run a recorded test", Navigator::Place::Tests);
        addLink("Resources", "Who holds and awaits what on this machine", Navigator::Place::Resources);
        addButton(
            footer, "Theme", "Switch between light and dark",
            [] {
                qApp->setProperty("themeChosen", true);
                setDark(!isDark());
            },
            "flat");
        footer->addStretch();
        prove_ = addButton(footer, "Prove", proofTip, [this] { remote_.send(command::Prove{}); });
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
        replayRow_->refresh(any ? std::optional(selectedPlace().step) : std::nullopt);
        insert_->setEnabled(any && state().canReset());
        redo_->setEnabled(any && state().canReset());
        prove_->setEnabled(idle && hasSteps);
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
                    .hint = selectedRow().sentence.simplified().left(160),
                    .value = toQt(value.text),
                    .mayHaveLines = value.kind == EditableValue::Kind::Text},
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
        askAndEdit({.title = "Group " + wordsFor(range),
                    .hint = "Say what they do, or leave it empty to ungroup them.",
                    .value = toQt(stepAt({range.first}).group)},
                   [range](const std::string& say) {
                       return command::Group{range, say};
                   });
    }

    void define() {
        const command::StepRange range = selectedRange();
        askAndEdit(
            {.title = "Make a domain step of " + wordsFor(range),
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
    ReplayRow* replayRow_ = new ReplayRow(remote_);
    AcceptStrip* accept_ = new AcceptStrip(remote_);
    RedoQuestion* redoQuestion_ = new RedoQuestion(remote_);
    RepairStrip* repairs_ = new RepairStrip(remote_);
    QPushButton *define_{}, *unique_{}, *unlink_{};
    QPushButton *edit_{}, *target_{}, *describe_{}, *group_{}, *up_{}, *down_{}, *delete_{}, *undo_{};
    QPushButton *insert_{}, *redo_{}, *prove_{}, *export_{};
    std::vector<QPushButton*> pageLinks_;
};

} // namespace

Page* makeStepsPage(Remote& remote, Navigator& navigator) {
    return new StepsPage(remote, navigator);
}

} // namespace reprise::palette
