#include "palette/window.h"

#include "recorder/platform/device_pixels.h"

#include <QApplication>
#include <QDesktopServices>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QUrl>

namespace reprise::palette {
namespace {

void setUpwards(QBoxLayout* column, bool upwards) {
    column->setDirection(upwards ? QBoxLayout::BottomToTop : QBoxLayout::TopToBottom);
}

/// The field that a click on this object goes to, if any.
QWidget* textFieldOf(QObject* clicked) {
    if (auto* line = qobject_cast<QLineEdit*>(clicked))
        return line;
    return clicked->objectName() == "qt_scrollarea_viewport"
               ? qobject_cast<QPlainTextEdit*>(clicked->parent())
               : nullptr;
}

/// The app has ended, or the person's test is finished and saved.
bool isOver(const PaletteState& state) {
    return !state.appRuns() || (state.saved && state.finished);
}

} // namespace

Window::Window(PalettePort& port)
    : remote_(
          port, [this] { onState(); }, [this](const ForwardedInput& input) { onInput(input); }),
      column_(new QVBoxLayout(this)),
      bar_(new Bar(
          remote_, [this] { go(showsSteps() ? Place::Closed : Place::Steps); }, [this] { render(); })),
      panel_(new QFrame), steps_(makeStepsPage(remote_, *this)), history_(makeHistoryPage(remote_, *this)),
      tests_(makeTestsPage(remote_, *this)), resources_(makeResourcesPage(remote_, *this)),
      checks_(makeChecksPage(remote_, *this)), question_(makeQuestionPage(remote_, *this)),
      ending_(makeEndingPage(remote_, *this)), proof_(makeProofPage(remote_, *this)) {
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(0);
    column_->setSizeConstraint(QLayout::SetNoConstraint);
    column_->addWidget(bar_);
    column_->addWidget(panel_);
    panel_->setObjectName("panel");
    (new QVBoxLayout(panel_))->setContentsMargins({});
    for (Page* page : {steps_, history_, tests_, resources_, checks_, question_, ending_, proof_})
        panel_->layout()->addWidget(page);
    qApp->installEventFilter(this);
}

void Window::onState() {
    const PaletteState& state = remote_.state();
    if (state.closing)
        return QCoreApplication::exit();
    applyTheme();
    if (onTarget_ && state.picked && state.picked->purpose == PickPurpose::NewTarget)
        std::exchange(onTarget_, {})(state.picked->target);
    choosePlace();
    if (std::exchange(nameRequests_, state.nameRequests) != state.nameRequests)
        askForName();
    if (std::exchange(openRequests_, state.toOpen.request) != state.toOpen.request)
        QDesktopServices::openUrl(QUrl::fromLocalFile(toQt(state.toOpen.path)));
    render();
    // A reset may have ended the app before that could take the keyboard back.
    const bool replayHasEnded = std::exchange(wasReplaying_, state.replay.running) && !state.replay.running;
    if (replayHasEnded && isActiveWindow() && !hasKeyboard())
        remote_.send(command::FocusApp{});
    overlay_.show(state.leased ? std::vector<Highlight>() : state.highlights, place());
}

void Window::choosePlace() {
    const PaletteState& state = remote_.state();
    const bool hasProof = state.proving || state.proof;
    // A proof shows itself as it starts, and again with its verdict.
    if (std::exchange(proofRequests_, state.proofRequests) != state.proofRequests)
        place_ = Place::Proof;
    // Closing the open page lets the ending page show. After a replay the steps tell what has happened.
    const bool hasJustEnded = isOver(state) && !wasOver_ && !state.replay.running && !wasReplaying_;
    if (place_ == Place::Proof ? !hasProof || state.recording : hasJustEnded)
        place_ = Place::Closed;
    wasOver_ = isOver(state);
}

/// The theme follows the app's, unless the Theme button or REPRISE_THEME has chosen one.
void Window::applyTheme() {
    if (qApp->property("themeChosen").toBool())
        return;
    const QString chosen = qEnvironmentVariable("REPRISE_THEME");
    const auto& window = remote_.state().window;
    setDark(chosen.isEmpty() ? window && window->dark : chosen == "dark");
}

void Window::onInput(const ForwardedInput& input) {
    if (!isVisible())
        return;
    if (const auto* pointer = std::get_if<wire::PointerForwarded>(&input))
        handleForwarded(*pointer);
    else
        onShortcut(std::get<wire::ShortcutPressed>(input).shortcut);
}

void Window::onShortcut(wire::PaletteShortcut shortcut) {
    if (shortcut != wire::PaletteShortcut::Focus)
        return bar_->press(shortcut);
    navigating_ = true;
    takeKeyboard();
    QWidget* list =
        wantedPage() ? wantedPage()->findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly) : nullptr;
    if (list)
        list->setFocus();
    else
        focusNextChild();
}

Page* Window::wantedPage() const {
    const PaletteState& state = remote_.state();
    if (prompt_)
        return prompt_;
    if (state.picked && state.picked->purpose == PickPurpose::Check)
        return checks_;
    if (state.question)
        return question_;
    // No page is in the way while the person points at the app.
    if (state.picking != PickPurpose::None)
        return nullptr;
    switch (place_) {
    case Place::Steps:
        return steps_;
    case Place::History:
        return history_;
    case Place::Tests:
        return tests_;
    case Place::Resources:
        return resources_;
    case Place::Proof:
        return proof_;
    case Place::Closed:
        break;
    }
    return isOver(state) ? ending_ : nullptr;
}

void Window::render() {
    const PaletteState& state = remote_.state();
    // Whoever holds the lease has the app to themselves.
    if (state.leased)
        return hide();
    Page* wanted = wantedPage();
    for (Page* page : {steps_, history_, tests_, resources_, checks_, question_, ending_, proof_})
        if (page != wanted)
            page->hide();
    if (wanted) {
        wanted->refresh();
        wanted->show();
    }
    panel_->setVisible(wanted);
    if (state.window)
        follow(*state.window, !state.isIdle());
    bar_->refresh(showsSteps(), !wanted || wanted == steps_, wanted ? 0 : room());
    if (!navigating_ && !prompt_ && wanted != question_ && !(typingIn_ && typingIn_->isVisible()))
        returnKeyboard();
    if (isDocked() || !state.appRuns())
        fit();
}

void Window::go(Place place) {
    place_ = place;
    if (place == Place::History)
        remote_.send(command::ListHistory{});
    if (place == Place::Tests)
        remote_.send(command::ListTests{});
    // What is being typed belongs in the list that is about to be shown.
    if (place == Place::Steps)
        remote_.send(command::FlushDraft{});
    render();
}

void Window::ask(const Prompt& prompt) {
    // Keep the keyboard between two prompts. If the app got it back, it could take it in mid-typing.
    if (prompt_)
        removePrompt();
    prompt_ = makePromptPage(remote_, *this, prompt, [this] { closePrompt(); });
    panel_->layout()->addWidget(prompt_);
    render();
    takeKeyboard();
    prompt_->setFocus();
}

void Window::removePrompt() {
    prompt_->hide();
    std::exchange(prompt_, nullptr)->deleteLater();
}

void Window::closePrompt() {
    removePrompt();
    render();
}

void Window::askForName() {
    const auto exporter = [this](ExportFormat format) {
        return [this, format](const QString& name) {
            remote_.send(command::Export{name.trimmed().toStdString(), format});
        };
    };
    ask({.title = "Name the test",
         .hint = "It is saved in " + toQt(remote_.state().testsFolder) + "/ as NAME.json.",
         .value = toQt(remote_.state().testName),
         .confirm = "Export",
         .done = exporter(ExportFormat::Json),
         .otherWays = {{"As C++", exporter(ExportFormat::Cpp)},
                       {"As Python", exporter(ExportFormat::Python)}}});
}

void Window::askForTarget(std::function<void(const Target&)> done) {
    onTarget_ = std::move(done);
    remote_.send(command::Pick{PickPurpose::NewTarget});
}

void Window::returnKeyboard() {
    navigating_ = false;
    typingIn_ = nullptr;
    if (dropKeyboard())
        remote_.send(command::FocusApp{});
}

bool Window::eventFilter(QObject* watched, QEvent* event) {
    if (QWidget* field = event->type() == QEvent::MouseButtonPress ? textFieldOf(watched) : nullptr) {
        typingIn_ = field;
        takeKeyboard();
        field->setFocus();
    } else if (event->type() == QEvent::WindowDeactivate && watched == this && !prompt_ &&
               !hasJustTakenKeyboard()) {
        navigating_ = false;
        typingIn_ = nullptr;
        dropKeyboard();
    }
    return false;
}

void Window::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && prompt_)
        closePrompt();
    else if (event->key() == Qt::Key_Escape)
        returnKeyboard();
    else
        Floating::keyPressEvent(event);
}

void Window::arrange(bool barUpwards, bool pageAbove) {
    setUpwards(column_, pageAbove);
    setUpwards(static_cast<QBoxLayout*>(bar_->layout()), barUpwards);
}

void Window::placed(const QRect& rect) {
    remote_.send(command::SetPaletteRect{toDevice(rect)});
}

} // namespace reprise::palette
