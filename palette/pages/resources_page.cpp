#include "formats/pages/resources_page.h"
#include "palette/pages/page.h"
#include "palette/rows.h"

#include <QTimer>

namespace reprise::palette {
namespace {

std::vector<Row> rowsOf(const json::array& resources) {
    std::vector<Row> rows;
    for (const auto& item : resources) {
        const json::object& resource = item.as_object();
        rows.push_back(
            {.kind = Row::Heading,
             .sentence = stringAt(resource, "name") + " · " + QString::fromStdString(describeUse(resource)),
             .remark = stringAt(resource, "about")});
        for (const bool holds : {true, false}) {
            for (int place = 0; const auto& claim : arrayAt(resource, holds ? "holders" : "line"))
                rows.push_back({.number = holds ? "●" : QString::number(++place),
                                .sentence = stringAt(claim.as_object(), "owner"),
                                .remark = QString::fromStdString(describeTerm(claim.as_object())),
                                .data = {{"op", holds ? "endLease" : "dropWaiter"},
                                         {"name", resource.at("name")},
                                         {"owner", claim.at("owner")}}});
        }
    }
    return rows;
}

/// The person can end a lease here, and never take one.
class ResourcesPage : public Page {
public:
    ResourcesPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), list_(new Rows("Resources", {})) {
        addHeader("Resources");
        column_->addWidget(list_);
        QHBoxLayout* footer = addRow(column_);
        addButton(footer, "Declare…", "Name something that agents must take turns on", [this] { declare(); });
        footer->addStretch();
        end_ = addButton(footer, {}, "It passes on at once. The owner is told at its next call",
                         [this] { remote_.send(list_->chosen().front().data); });
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enable(); });
        // Other processes change the leases, so they are read again while the page is open.
        connect(&reading_, &QTimer::timeout, this, [this] { remote_.send({{"op", "resources"}}); });
    }

    void refresh() override {
        list_->present(rowsOf(arrayAt(view(), "resources")));
        enable();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        remote_.send({{"op", "resources"}});
        reading_.start(1000);
    }
    void hideEvent(QHideEvent* /*event*/) override { reading_.stop(); }

private:
    void enable() {
        const std::vector<Row> chosen = list_->chosen();
        const std::string op = chosen.empty() ? "" : textAt(chosen.front().data, "op");
        end_->setText(op == "dropWaiter" ? "Take out of line" : "End lease");
        end_->setEnabled(!op.empty());
    }

    void declare() {
        navigator_.ask({.title = "Name the resource",
                        .hint = "Such as build, or test-database.",
                        .confirm = "Next",
                        .done = [this](const QString& name) {
                            navigator_.ask({.title = "When should an agent take it?",
                                            .hint = "Agents read this.",
                                            .confirm = "Next",
                                            .done = [=, this](const QString& about) {
                                                navigator_.ask(
                                                    {.title = "How many may hold it at once?",
                                                     .value = "1",
                                                     .confirm = "Declare",
                                                     .done = [=, this](const QString& holders) {
                                                         remote_.send({{"op", "declare"},
                                                                       {"name", name.trimmed().toStdString()},
                                                                       {"about", about.toStdString()},
                                                                       {"holders", holders.toInt()}});
                                                     }});
                                            }});
                        }});
    }

    Rows* list_;
    QPushButton* end_;
    QTimer reading_;
};

} // namespace

Page* makeResourcesPage(Remote& remote, Navigator& navigator) {
    return new ResourcesPage(remote, navigator);
}

} // namespace reprise::palette
