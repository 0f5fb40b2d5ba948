#include "formats/base/text.h"
#include "formats/model/window_name.h"
#include "formats/steps/base/sentence.h"
#include "palette/pages/offer_prompts.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QListWidget>

namespace reprise::palette {
namespace {

using wire::OfferGroup;

struct GroupButton {
    OfferGroup group;
    const char* text;
    const char* tip;
    /// Above its offers, where it has a list.
    const char* question = "";
};

constexpr std::array groupButtons{
    GroupButton{OfferGroup::Contains, "Contains…", "Check a part of its text"},
    GroupButton{OfferGroup::Pattern, "Pattern…", "Check its text against a regular expression"},
    GroupButton{OfferGroup::Number, "Number…", "Check that its number is within a range"},
    GroupButton{OfferGroup::Property, "Property…", "Check one of its Qt properties", "Which property?"},
    GroupButton{OfferGroup::Table, "Whole table", "Check every cell of its list, table or tree"},
    GroupButton{OfferGroup::Title, "Window title", "Check the title of its window"},
    GroupButton{OfferGroup::File, "File…", "Check a file that the app has written in its working folder",
                "Which file?"},
    GroupButton{OfferGroup::Gone, "Is gone…", "Check that something has left the screen in the last steps",
                "What must be gone?"},
    GroupButton{OfferGroup::Remember, "Remember…", "Keep what it shows, for later steps and checks",
                "What should be remembered?"}};

QString wordsFor(const ShownOffer& shown) {
    const Check& check = shown.offer.check;
    if (shown.offer.rememberAs)
        return check.matches ? "The value that /" + toQt(*check.matches) + "/ finds" : "Its whole text";
    if (check.file && check.contains)
        return toQt("The file " + describeText(*check.file) + " contains…");
    return claimOf(shown.sentence);
}

/// The likely checks as sentences, and a button for each further kind.
class ChecksPage : public Page {
public:
    ChecksPage(Remote& remote, Navigator& navigator)
        : Page(remote, navigator), choices_(new Choices("+")), properties_(new QListWidget),
          further_(new QWidget) {
        title_ = addLabel(column_, "title");
        column_->addWidget(choices_);
        addPropertyList();
        addGroupButtons();
        QHBoxLayout* footer = addRow(column_);
        back_ =
            addButton(footer, "Back", "Back to the likely checks", [this] { turnTo(OfferGroup::Likely); });
        footer->addStretch();
        addButton(footer, "Cancel", "Add no check (Esc)", [this] { cancel(); });
    }

    void refresh() override {
        if (std::exchange(pick_, state().picked) != state().picked) {
            group_ = OfferGroup::Likely;
            lastAnswer_.reset();
            listProperties();
        }
        const bool isFirstList = group_ == OfferGroup::Likely;
        const std::vector<ShownOffer> offers =
            group_ == OfferGroup::Property ? std::vector<ShownOffer>() : offersIn(group_);
        QStringList sentences;
        std::ranges::transform(offers, std::back_inserter(sentences), wordsFor);
        choices_->offer(sentences, [this, offers](int index) { choose(offers.at(index).offer); });
        properties_->setVisible(group_ == OfferGroup::Property);
        further_->setVisible(isFirstList);
        back_->setVisible(!isFirstList);
        for (const auto& [group, button] : buttons_)
            button->setEnabled(!offersIn(group).empty());
        title_->setText(isFirstList ? "What should be checked?"
                                    : std::ranges::find(groupButtons, group_, &GroupButton::group)->question);
    }

protected:
    /// The same element may be picked again, and must then start at the likely checks.
    void hideEvent(QHideEvent* /*event*/) override {
        if (!state().picked)
            pick_.reset();
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape)
            cancel();
        Page::keyPressEvent(event);
    }

private:
    void addPropertyList() {
        properties_->setAccessibleName("Properties");
        properties_->setFixedHeight(220);
        properties_->setFocusPolicy(Qt::TabFocus);
        properties_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        properties_->setSelectionMode(QAbstractItemView::NoSelection);
        properties_->setCursor(Qt::PointingHandCursor);
        column_->addWidget(properties_);
        const auto add = [this](const QModelIndex& index) {
            choose(offersIn(OfferGroup::Property).at(index.row()).offer);
        };
        connect(properties_, &QListWidget::clicked, this, add);
        // A style may also activate an item at a click, which must not add it twice.
        connect(properties_, &QListWidget::activated, this, [this, add](const QModelIndex& index) {
            if (properties_->hasFocus() && !properties_->underMouse())
                add(index);
        });
    }

    void addGroupButtons() {
        constexpr int columns = 3;
        auto* grid = new QGridLayout(further_);
        grid->setContentsMargins(0, 4, 0, 0);
        grid->setSpacing(4);
        for (int index = 0; index < std::ssize(groupButtons); ++index) {
            const GroupButton& each = groupButtons.at(index);
            auto* cell = new QHBoxLayout;
            grid->addLayout(cell, index / columns, index % columns);
            buttons_[each.group] =
                addButton(cell, each.text, each.tip, [this, group = each.group] { open(group); });
        }
        column_->addWidget(further_);
    }

    void listProperties() {
        properties_->clear();
        for (const ShownOffer& shown : offersIn(OfferGroup::Property)) {
            for (const auto& [name, value] : shown.offer.check.properties.value_or(Parameters())) {
                const bool isText = parameterTypeOf(value) == ParameterType::Text;
                const QString line =
                    toQt(name + " = " + (isText ? describeText(spelt(value)) : spelt(value)));
                auto* item = new QListWidgetItem(line, properties_);
                item->setSizeHint({0, fontMetrics().height() + 7});
                item->setToolTip(plainTip(line));
            }
        }
    }

    bool canBeAdded(const wire::CheckOffer& offer) const {
        // A step cannot join the middle of a running replay.
        if (state().replay.running && (offer.hover || offer.rememberAs))
            return false;
        // An open menu holds the keyboard, so nothing could be typed here.
        return !isEditedFirst(offer) || !pick_ ||
               WindowName::parse(pick_->target.window).kind != WindowKind::Popup;
    }

    std::vector<ShownOffer> offersIn(OfferGroup group) const {
        std::vector<ShownOffer> offers;
        if (pick_)
            std::ranges::copy_if(pick_->offers, std::back_inserter(offers), [&](const ShownOffer& shown) {
                return shown.offer.group == group && canBeAdded(shown.offer);
            });
        return offers;
    }

    void open(OfferGroup group) {
        const std::vector<ShownOffer> offers = offersIn(group);
        // Nothing else tells the person which file, or what has gone.
        const bool needsList =
            group == OfferGroup::File || group == OfferGroup::Gone || group == OfferGroup::Property;
        if (offers.size() == 1 && !needsList)
            choose(offers.front().offer);
        else
            turnTo(group);
    }

    void turnTo(OfferGroup group) {
        group_ = group;
        refresh();
    }

    void choose(const wire::CheckOffer& offer) {
        if (!isEditedFirst(offer))
            return remote_.send(command::AddCheck{offer});
        ask(offer, {});
    }

    /// An answer that was of no use is kept, to be mended.
    void ask(const wire::CheckOffer& offer, const QString& complaint) {
        Prompt prompt = promptFor(
            offer, [this](const wire::CheckOffer& edited) { remote_.send(command::AddCheck{edited}); },
            [this, offer](const QString& why) { ask(offer, why); });
        if (lastAnswer_ && lastAnswer_->first == offer)
            prompt.value = lastAnswer_->second;
        prompt.hint = (complaint + u' ' + prompt.hint).trimmed();
        prompt.done = [this, offer, done = prompt.done](const QString& answer) {
            lastAnswer_.emplace(offer, answer);
            done(answer);
        };
        navigator_.ask(prompt);
    }

    void cancel() { remote_.send(command::Pick{PickPurpose::None}); }

    QLabel* title_;
    Choices* choices_;
    QListWidget* properties_;
    QWidget* further_;
    QPushButton* back_;
    std::map<OfferGroup, QPushButton*> buttons_;
    std::optional<ShownPick> pick_;
    OfferGroup group_ = OfferGroup::Likely;
    std::optional<std::pair<wire::CheckOffer, QString>> lastAnswer_;
};

} // namespace

Page* makeChecksPage(Remote& remote, Navigator& navigator) {
    return new ChecksPage(remote, navigator);
}

} // namespace reprise::palette
