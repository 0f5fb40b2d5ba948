#include "palette/pages/page.h"
#include "palette/rows.h"

namespace reprise::palette {
namespace {

/// A titled list, with buttons that act on the selected row.
class ListPage : public Page {
public:
    ListPage(Remote& remote, Navigator& navigator, const QString& title, const QString& whenEmpty)
        : Page(remote, navigator), list_(new Rows(title, whenEmpty)) {
        addHeader(title);
        column_->addWidget(list_);
        footer_ = addRow(column_);
        footer_->addStretch();
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enable(); });
    }

protected:
    void addVerb(const QString& text, const QString& tip, const std::function<void(const json::object&)>& act,
                 const char* look) {
        const auto run = [this, act] {
            act(list_->chosen().front().data);
            navigator_.go(Navigator::Place::Steps);
        };
        verbs_.push_back(addButton(footer_, text, tip, run, look));
    }

    void present(std::vector<Row> rows) {
        list_->present(std::move(rows));
        enable();
    }

private:
    void enable() {
        for (QPushButton* verb : verbs_)
            verb->setEnabled(!list_->chosen().empty());
    }

    Rows* list_;
    QHBoxLayout* footer_;
    std::vector<QPushButton*> verbs_;
};

class HistoryPage : public ListPage {
public:
    HistoryPage(Remote& remote, Navigator& navigator)
        : ListPage(remote, navigator, "History", "Nothing has changed yet.") {
        addVerb(
            "Restore", "Make the steps what they were after this change. It can be undone",
            [this](const json::object& event) {
                remote_.edit({{"op", "restore"}, {"at", event.at("rev")}}, rev());
            },
            "primary");
    }

    void refresh() override {
        if (std::exchange(listedAt_, rev()) != rev())
            remote_.send({{"op", "lists"}});
        std::vector<Row> rows;
        for (const auto& item : arrayAt(view(), "history")) {
            const json::object& event = item.as_object();
            const QString what = stringAt(event, "what");
            if (flagAt(event, "edit"))
                rows.push_back({.number = QString::number(numberAt(event, "rev")),
                                .sentence = what.left(1).toUpper() + what.mid(1),
                                .remark = stringAt(event, "time").mid(11, 8),
                                .author = stringAt(event, "actor"),
                                .data = event});
        }
        present(std::move(rows));
    }

private:
    std::int64_t listedAt_ = -1;
};

class TestsPage : public ListPage {
public:
    TestsPage(Remote& remote, Navigator& navigator)
        : ListPage(remote, navigator, "Tests", "No test has been exported yet.") {
        addVerb(
            "Load", "Put this test's steps in the list, to edit them. It can be undone",
            [this](const json::object& test) {
                remote_.edit({{"op", "load"}, {"name", test.at("name")}}, rev());
            },
            "plain");
        addVerb(
            "Run", "Reset the app and run this test",
            [this](const json::object& test) { remote_.play("run_recorded_test", test); }, "primary");
    }

    void refresh() override {
        std::vector<Row> rows;
        for (const auto& name : textsAt(view(), "tests"))
            rows.push_back({.sentence = QString::fromStdString(name), .data = {{"name", name}}});
        present(std::move(rows));
    }
};

} // namespace

Page* makeHistoryPage(Remote& remote, Navigator& navigator) {
    return new HistoryPage(remote, navigator);
}

Page* makeTestsPage(Remote& remote, Navigator& navigator) {
    return new TestsPage(remote, navigator);
}

} // namespace reprise::palette
