#include "palette/pages/page.h"
#include "palette/pages/repair_strip.h"
#include "palette/rows.h"

#include <QApplication>
#include <QShortcut>

namespace reprise::palette {
namespace {

Row::Mark markOf(const json::object& result, std::size_t check) {
    if (result.empty())
        return Row::None;
    if (flagAt(result, "passed"))
        return Row::Passed;
    // A step's action counts as check 0.
    const auto failed = static_cast<std::size_t>(stringAt(result, "check").section(u'.', 1).toInt());
    return check < failed ? Row::Passed : check == failed ? Row::Failed : Row::None;
}

std::vector<Row> rowsOf(const json::object& view) {
    std::vector<Row> rows;
    const json::object& pace = objectAt(view, "pace");
    QString group;
    for (const auto& item : arrayAt(view, "steps")) {
        const json::object& step = item.as_object();
        const json::object& result = objectAt(step, "result");
        const QString n = QString::number(numberAt(step, "n"));
        if (std::exchange(group, stringAt(step, "group")) != group && !group.isEmpty())
            rows.push_back({.kind = Row::Heading, .sentence = group, .grouped = true, .data = step});
        const auto add = [&](Row row, std::size_t check) {
            row.mark = markOf(result, check);
            row.remark = row.mark == Row::Failed ? stringAt(result, "message") : row.remark;
            row.grouped = !group.isEmpty();
            rows.push_back(std::move(row));
        };
        const auto& checks = arrayAt(step, "checks");
        const bool isOneCheck = !step.contains("action") && !step.contains("say") && checks.size() == 1;
        const QString warning = textAt(step, "action") == "gap"
                                    ? "Replay stops here. Delete it if it does not matter."
                                : step.contains("recorded") ? "Linked: each run reads its own value here."
                                : flagAt(step, "fragile")   ? "Found by position, which may change."
                                                            : "";
        add({.number = n,
             .sentence = stringAt(step, "sentence"),
             .remark = warning,
             .author = stringAt(step, "author"),
             .data = step},
            isOneCheck ? 1 : 0);
        if (flagAt(pace, "running") && flagAt(pace, "ofRecording") &&
            numberAt(pace, "n") == numberAt(step, "n"))
            rows.back().mark = Row::Current;
        const QStringList claims = claimsOf(checks);
        for (std::size_t index = 0; index < checks.size() && !isOneCheck; ++index)
            add({.kind = Row::Check,
                 .number = n + u'.' + QString::number(index + 1),
                 .sentence = claims[static_cast<qsizetype>(index)],
                 .data = objectAt(checks[index].as_object(), "check")},
                index + 1);
    }
    return rows;
}

/// A step that is nothing but one check is edited as that check.
Row editable(Row row) {
    const auto& checks = arrayAt(row.data, "checks");
    if (row.kind != Row::Step || row.data.contains("action") || checks.size() != 1)
        return row;
    return {.kind = Row::Check,
            .number = row.number + ".1",
            .sentence = row.sentence,
            .data = objectAt(checks[0].as_object(), "check")};
}

/// The field that holds the value of a step or check, if it has one.
const char* valueField(const json::object& data) {
    for (const char* key : {"secret", "text", "contains", "matches", "keys", "item", "path"})
        if (const auto* value = data.if_contains(key); value && value->is_string())
            return key;
    return data.contains("rows") ? "rows" : textAt(data, "action") == "answer" ? "button" : nullptr;
}

class StepsPage : public Page {
public:
    StepsPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), list_(new Rows("Steps", "No steps yet.\nWhat you record appears here.")) {
        list_->setSelectionMode(QAbstractItemView::ContiguousSelection);
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enable(); });
        connect(list_, &QListWidget::itemActivated, this, [this] { edit_->click(); });
        addEditButtons();
        column_->addWidget(list_);
        column_->addWidget(repairs_);
        addReplayButtons();
        QHBoxLayout* footer = addRow(column_);
        others_ = {addButton(
                       footer, "History", "Who changed what, and earlier revisions",
                       [this] { navigator_.go(Navigator::Place::History); }, "flat"),
                   addButton(
                       footer, "Tests", "Load or run a recorded test",
                       [this] { navigator_.go(Navigator::Place::Tests); }, "flat"),
                   addButton(
                       footer, "Resources", "Who holds and awaits what on this machine",
                       [this] { navigator_.go(Navigator::Place::Resources); }, "flat")};
        footer->addStretch();
        addIconButton(footer, Glyph::Shade, "Theme", "Switch between light and dark", [] {
            qApp->setProperty("themeChosen", true);
            setDark(!isDark());
        });
        export_ =
            addButton(footer, "Export…", "Save the steps as a test", [this] { navigator_.askForName(); });
    }

    void refresh() override {
        list_->present(rowsOf(view()));
        repairs_->refresh();
        const json::object& pace = objectAt(view(), "pace");
        const bool running = flagAt(pace, "running");
        for (QPushButton* button : {replay_, fromHere_, redo_})
            button->setVisible(!running);
        for (QPushButton* button : {pause_, next_, stop_})
            button->setVisible(running);
        pause_->setText(flagAt(pace, "paused") ? "Continue" : "Pause");
        pause_->setIcon(icon(flagAt(pace, "paused") ? Glyph::Play : Glyph::Pause));
        next_->setEnabled(flagAt(pace, "paused"));
        const std::string speed = textAt(pace, "speed");
        speed_->setText(speed == "full" ? "Fast" : speed == "slow" ? "Slow" : "Stepwise");
        enable();
    }

private:
    void addEditButtons() {
        QHBoxLayout* row = addRow(column_);
        edit_ = addIconButton(row, Glyph::Edit, "Edit", "Edit the value (Enter)",
                              [this] { editValue(editable(first())); });
        target_ = addIconButton(row, Glyph::Target, "Pick target", "Pick its target again",
                                [this] { retarget(editable(first())); });
        describe_ = addIconButton(row, Glyph::Describe, "Describe", "Describe it in your own words (F2)",
                                  [this] { describe(first()); });
        group_ = addIconButton(row, Glyph::Group, "Group",
                               "Group the selected steps; select several with Shift (Ctrl+G)",
                               [this] { group(); });
        define_ = addIconButton(row, Glyph::Define, "Define",
                                "Turn the selected steps into one step that other tests can use",
                                [this] { define(); });
        const auto rewrite = [this](const char* op) {
            return [this, op] { remote_.edit({{"op", op}, {"n", span().first}}, rev()); };
        };
        unique_ = addIconButton(row, Glyph::Unique, "Unique", "Make the typed text different in each run",
                                rewrite("unique"));
        unlink_ = addIconButton(row, Glyph::Unlink, "Unlink", "Use the recorded value in every run",
                                rewrite("unlink"));
        up_ = addIconButton(row, Glyph::Up, "Move up", "Move up (Ctrl+Up)", [this] { move(-1); });
        down_ = addIconButton(row, Glyph::Down, "Move down", "Move down (Ctrl+Down)", [this] { move(1); });
        delete_ = addIconButton(row, Glyph::Delete, "Delete", "Delete (Del)", [this] { remove(); });
        row->addStretch();
        undo_ = addIconButton(row, Glyph::Undo, "Undo", "Undo the last change (Ctrl+Z)", [this] {
            remote_.edit({{"op", "undo"}}, rev());
        });
        for (const auto& [button, keys] : {std::pair(describe_, "F2"),
                                           {group_, "Ctrl+G"},
                                           {up_, "Ctrl+Up"},
                                           {down_, "Ctrl+Down"},
                                           {delete_, "Del"},
                                           {undo_, "Ctrl+Z"}})
            connect(new QShortcut(QKeySequence(keys), this), &QShortcut::activated, button,
                    &QPushButton::click);
    }

    void addReplayButtons() {
        QHBoxLayout* row = addRow(column_);
        const auto steer = [this](const char* key, const json::value& value) {
            remote_.sendNow({{"op", "steer"}, {key, value}});
        };
        replay_ = addButton(row, "Replay", "Reset the app and replay every step", [this] {
            remote_.play("recording", {{"op", "replay"}});
        });
        replay_->setIcon(icon(Glyph::Play));
        fromHere_ =
            addButton(row, "From here", "Replay from the selected step, with the app as it is now", [this] {
                remote_.play("recording", {{"op", "replay"}, {"from", span().first}, {"reset", false}});
            });
        redo_ =
            addButton(row, "Redo here",
                      "Reset, replay the steps before the selected one, and record anew from there", [this] {
                          remote_.play("recording", {{"op", "redo"}, {"from", span().first}, {"rev", rev()}});
                      });
        pause_ = addButton(row, "Pause", "Pause or continue the replay",
                           [=, this] { steer("paused", !flagAt(objectAt(view(), "pace"), "paused")); });
        next_ = addButton(row, "Next", "Do one step", [=] { steer("next", true); });
        next_->setIcon(icon(Glyph::Next));
        stop_ = addButton(row, "Stop", "Stop the replay", [=] { steer("stop", true); });
        stop_->setIcon(icon(Glyph::Stop));
        row->addStretch();
        speed_ = addButton(
            row, {}, "How fast to replay: fast, slow, or a step at a time",
            [=, this] {
                const std::string speed = textAt(objectAt(view(), "pace"), "speed");
                steer("speed", json::value(speed == "full" ? "slow" : speed == "slow" ? "step" : "full"));
            },
            "flat");
        speed_->setObjectName("speed");
    }

    Row first() const { return list_->chosen().front(); }

    /// The first and last step that the selection touches. A heading stands for its group.
    std::pair<std::int64_t, std::int64_t> span() const {
        const auto numberOf = [](const Row& row) {
            return row.kind == Row::Heading ? numberAt(row.data, "n")
                                            : row.number.section(u'.', 0, 0).toLongLong();
        };
        const std::vector<Row> chosen = list_->chosen();
        std::int64_t last = numberOf(chosen.back());
        for (const auto& step : chosen.back().kind == Row::Heading ? arrayAt(view(), "steps") : json::array())
            if (numberAt(step.as_object(), "n") == last + 1 &&
                stringAt(step.as_object(), "group") == chosen.back().sentence)
                ++last;
        return {numberOf(chosen.front()), last};
    }

    void enable() {
        const std::vector<Row> chosen = list_->chosen();
        const auto& steps = arrayAt(view(), "steps");
        const bool free = !flagAt(view(), "replaying") && !flagAt(objectAt(view(), "pace"), "running");
        const bool any = free && !chosen.empty();
        const bool one = any && chosen.size() == 1 && chosen[0].kind != Row::Heading;
        const bool oneStep = one && chosen[0].kind == Row::Step;
        const bool appRuns = textAt(view(), "appEnded").empty();
        edit_->setEnabled(one && valueField(editable(chosen[0]).data));
        target_->setEnabled(one && appRuns && editable(chosen[0]).data.contains("target"));
        describe_->setEnabled(one);
        up_->setEnabled(oneStep && span().first > 1);
        down_->setEnabled(oneStep && span().first < numberAt(steps.back().as_object(), "n"));
        group_->setEnabled(any);
        define_->setEnabled(any);
        const bool isLink = oneStep && chosen[0].data.contains("recorded");
        unlink_->setVisible(isLink);
        unique_->setVisible(!isLink);
        unique_->setEnabled(oneStep && textAt(chosen[0].data, "action") == "type" &&
                            !textAt(chosen[0].data, "text").empty());
        delete_->setEnabled(any);
        undo_->setEnabled(free && flagAt(view(), "canUndo"));
        replay_->setEnabled(free && !steps.empty() && (appRuns || flagAt(view(), "fresh")));
        fromHere_->setEnabled(any && appRuns);
        redo_->setEnabled(any && (appRuns || flagAt(view(), "fresh")));
        export_->setEnabled(free && !steps.empty());
        for (QPushButton* button : others_)
            button->setEnabled(free);
    }

    /// An edit of one field, against the revision that the person was looking at when they began it.
    std::function<void(const json::value&)> changer(const Row& row, const char* field) {
        return [this, n = row.number.toStdString(), field, seen = rev()](const json::value& value) {
            remote_.edit({{"op", "edit"}, {"n", n}, {"step", json::object{{field, value}}}}, seen);
        };
    }

    void editValue(const Row& row) {
        const std::string field = valueField(row.data);
        if (field == "secret") {
            navigator_.ask(
                {"The password for '" + stringAt(row.data, "secret") + "'",
                 "It is kept in .reprise/users.json, never in the test.",
                 {},
                 "Keep",
                 true,
                 [this, alias = textAt(row.data, "secret")](const QString& value) {
                     remote_.send({{"op", "secret"}, {"alias", alias}, {"value", value.toStdString()}});
                 }});
            return;
        }
        const bool isCount = field == "rows";
        navigator_.ask(
            {.title = "New value for " + row.number,
             .hint = row.sentence,
             .value = isCount ? QString::number(numberAt(row.data, field)) : stringAt(row.data, field),
             .done = [change = changer(row, valueField(row.data)), isCount](const QString& text) {
                 bool valid = false;
                 const int count = text.toInt(&valid);
                 change(isCount && valid ? json::value(count) : json::value(text.toStdString()));
             }});
    }

    void retarget(const Row& row) {
        navigator_.askForTarget(
            [change = changer(row, "target")](const json::object& target) { change(target); });
    }

    void describe(const Row& row) {
        navigator_.ask({.title = "Describe " + row.number,
                        .hint = "Leave it empty for the plain wording.",
                        .value = stringAt(row.data, "say"),
                        .done = [change = changer(row, "say")](const QString& text) {
                            change(text.isEmpty() ? json::value() : json::value(text.toStdString()));
                        }});
    }

    void group() {
        const auto range = span();
        navigator_.ask(
            {.title = QString("Group steps %1 to %2").arg(range.first).arg(range.second),
             .hint = "Say what they do, or leave it empty to ungroup them.",
             .value = stringAt(first().data, "group"),
             .done = [this, range, seen = rev()](const QString& text) {
                 remote_.edit(
                     {{"op", "group"}, {"n", range.first}, {"to", range.second}, {"say", text.toStdString()}},
                     seen);
             }});
    }

    void define() {
        const auto range = span();
        navigator_.ask(
            {.title = QString("Make one step of steps %1 to %2").arg(range.first).arg(range.second),
             .hint =
                 "Say what they do. Put the values that may vary in braces: Add {qty=2} × {product=Stapler}",
             .value = stringAt(first().data, "group"),
             .done = [this, range, seen = rev()](const QString& text) {
                 remote_.edit({{"op", "define"},
                               {"n", range.first},
                               {"to", range.second},
                               {"say", text.toStdString()}},
                              seen);
             }});
    }

    void move(int by) {
        const std::int64_t n = span().first;
        list_->follow(QString::number(n + by));
        remote_.edit({{"op", "move"}, {"n", n}, {"to", n + by}}, rev());
    }

    void remove() {
        if (list_->chosen().size() == 1 && first().kind == Row::Check)
            remote_.edit({{"op", "delete"}, {"n", first().number.toStdString()}}, rev());
        else
            remote_.edit({{"op", "delete"}, {"n", span().first}, {"to", span().second}}, rev());
    }

    Rows* list_;
    RepairStrip* repairs_ = new RepairStrip(remote_);
    QPushButton *define_{}, *unique_{}, *unlink_{};
    QPushButton *edit_{}, *target_{}, *describe_{}, *group_{}, *up_{}, *down_{}, *delete_{}, *undo_{};
    QPushButton *replay_{}, *fromHere_{}, *redo_{}, *pause_{}, *next_{}, *stop_{}, *speed_{}, *export_{};
    std::vector<QPushButton*> others_;
};

} // namespace

Page* makeStepsPage(Remote& remote, Navigator& navigator) {
    return new StepsPage(remote, navigator);
}

} // namespace reprise::palette
