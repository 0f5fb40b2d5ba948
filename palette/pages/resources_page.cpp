#include "palette/pages/page.h"
#include "palette/parts/rows.h"

#include <QTimer>

namespace reprise::palette {
namespace {

/// The person can end a lease here, and never take one.
class ResourcesPage : public Page {
public:
    ResourcesPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), list_(new Rows("Resources", {})) {
        addHeader("Resources");
        column_->addWidget(list_);
        QHBoxLayout* footer = addRow(column_);
        addButton(footer, "Declare…", "Name something that agents must take turns on",
                  [this] { askForName(); });
        footer->addStretch();
        end_ = addButton(footer, {}, "It passes on at once. The owner is told at its next call",
                         [this] { endSelectedClaim(); });
        connect(list_, &QListWidget::itemSelectionChanged, this, [this] { enableButton(); });
        // Other processes change the leases, so they are read again while the page is open.
        connect(&reading_, &QTimer::timeout, this, [this] { remote_.send(command::ListResources{}); });
    }

    void refresh() override {
        std::vector<Row> rows;
        claims_.clear();
        for (const ShownResource& resource : state().resources) {
            const auto addClaim = [&](const ShownClaim& claim, const QString& number, bool holds) {
                rows.push_back({.number = number,
                                .sentence = toQt(claim.owner),
                                .remark = toQt(claim.term),
                                .index = claims_.size()});
                claims_.push_back({resource.name, claim.owner, holds});
            };
            rows.push_back({.kind = Row::Heading,
                            .sentence = toQt(resource.name + " · " + resource.use),
                            .remark = toQt(resource.about)});
            for (const ShownClaim& claim : resource.holders)
                addClaim(claim, "●", true);
            for (int place = 0; const ShownClaim& claim : resource.line)
                addClaim(claim, QString::number(++place), false);
        }
        list_->present(std::move(rows));
        enableButton();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        remote_.send(command::ListResources{});
        reading_.start(1000);
    }
    void hideEvent(QHideEvent* /*event*/) override { reading_.stop(); }

private:
    struct ListedClaim {
        std::string resource;
        std::string owner;
        bool holds = false;
    };

    const ListedClaim* selectedClaim() const {
        const std::vector<Row> chosen = list_->chosen();
        return chosen.empty() || chosen.front().kind == Row::Heading ? nullptr
                                                                     : &claims_.at(chosen.front().index);
    }

    void enableButton() {
        const ListedClaim* claim = selectedClaim();
        end_->setText(claim && !claim->holds ? "Take out of line" : "End lease");
        end_->setEnabled(claim != nullptr);
    }

    void endSelectedClaim() {
        const ListedClaim* claim = selectedClaim();
        if (claim && claim->holds)
            remote_.send(command::EndLease{claim->resource, claim->owner});
        else if (claim)
            remote_.send(command::DropWaiter{claim->resource, claim->owner});
    }

    // Declaring a resource takes three prompts.

    void askForName() {
        navigator_.ask(
            {.title = "Name the resource",
             .hint = "Such as build, or test-database.",
             .confirm = "Next",
             .done = [this](const QString& name) { askForPurpose(name.trimmed().toStdString()); }});
    }

    void askForPurpose(const std::string& name) {
        navigator_.ask(
            {.title = "When should an agent take it?",
             .hint = "Agents read this.",
             .confirm = "Next",
             .done = [this, name](const QString& about) { askForHolders(name, about.toStdString()); }});
    }

    void askForHolders(const std::string& name, const std::string& about) {
        navigator_.ask({.title = "How many may hold it at once?",
                        .value = "1",
                        .confirm = "Declare",
                        .done = [this, name, about](const QString& holders) {
                            remote_.send(command::DeclareResource{name, about, holders.toInt()});
                        }});
    }

    Rows* list_;
    std::vector<ListedClaim> claims_;
    QPushButton* end_;
    QTimer reading_;
};

} // namespace

Page* makeResourcesPage(Remote& remote, Navigator& navigator) {
    return new ResourcesPage(remote, navigator);
}

} // namespace reprise::palette
