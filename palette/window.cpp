#include "palette/window.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace reprise::palette {
namespace {

void setUpwards(QBoxLayout* column, bool upwards) {
    column->setDirection(upwards ? QBoxLayout::BottomToTop : QBoxLayout::TopToBottom);
}

/// The app has ended, or the person's test is finished and saved.
bool isOver(const json::object& view) {
    return !textAt(view, "appEnded").empty() || (flagAt(view, "saved") && flagAt(view, "finished"));
}

} // namespace

Window::Window(PalettePort& port)
    : remote_(
          port, [this] { onView(); }, [this](const json::object& input) { onInput(input); }),
      column_(new QVBoxLayout(this)),
      bar_(new Bar(
          remote_, [this] { go(place_ == Place::Closed ? Place::Steps : Place::Closed); },
          [this] { render(); })),
      panel_(new QFrame), steps_(makeStepsPage(remote_, *this)), history_(makeHistoryPage(remote_, *this)),
      tests_(makeTestsPage(remote_, *this)), resources_(makeResourcesPage(remote_, *this)),
      checks_(makeChecksPage(remote_, *this)), question_(makeQuestionPage(remote_, *this)),
      ending_(makeEndingPage(remote_, *this)) {
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(0);
    column_->setSizeConstraint(QLayout::SetNoConstraint);
    column_->addWidget(bar_);
    column_->addWidget(panel_);
    panel_->setObjectName("panel");
    (new QVBoxLayout(panel_))->setContentsMargins({});
    for (Page* page : {steps_, history_, tests_, resources_, checks_, question_, ending_})
        panel_->layout()->addWidget(page);
    qApp->installEventFilter(this);
}

void Window::onView() {
    const json::object& view = remote_.view();
    if (flagAt(view, "ended"))
        return QCoreApplication::exit();
    const QString chosen = qEnvironmentVariable("REPRISE_THEME");
    if (!qApp->property("themeChosen").toBool())
        setDark(chosen.isEmpty() ? flagAt(objectAt(view, "window"), "dark") : chosen == "dark");
    if (const json::object& picked = objectAt(view, "picked");
        onTarget_ && textAt(picked, "purpose") == "target")
        std::exchange(onTarget_, {})(objectAt(picked, "target"));
    if (std::exchange(wasOver_, isOver(view)) != wasOver_ && wasOver_ &&
        !flagAt(objectAt(view, "pace"), "running"))
        place_ = Place::Closed;
    if (std::exchange(namesAsked_, numberAt(view, "namesAsked")) != namesAsked_)
        askForName();
    render();
    overlay_.show(flagAt(view, "leased") ? json::object() : view, place());
}

void Window::onInput(const json::object& input) {
    if (!isVisible())
        return;
    if (input.contains("pointer"))
        return replayPointer(objectAt(input, "pointer"));
    if (numberAt(input, "key") != Qt::Key_P)
        return bar_->press(static_cast<int>(numberAt(input, "key")));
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
    const json::object& view = remote_.view();
    if (prompt_)
        return prompt_;
    if (textAt(objectAt(view, "picked"), "purpose") == "check")
        return checks_;
    if (!objectAt(view, "question").empty())
        return question_;
    // Out of the way while the person points at the app.
    if (!textAt(view, "picking").empty())
        return nullptr;
    if (place_ == Place::Closed)
        return isOver(view) ? ending_ : nullptr;
    return place_ == Place::Steps     ? steps_
           : place_ == Place::History ? history_
           : place_ == Place::Tests   ? tests_
                                      : resources_;
}

void Window::render() {
    // Whoever holds the lease has the app to themselves.
    if (flagAt(remote_.view(), "leased"))
        return hide();
    Page* wanted = wantedPage();
    for (Page* page : {steps_, history_, tests_, resources_, checks_, question_, ending_})
        if (page != wanted)
            page->hide();
    if (wanted) {
        wanted->refresh();
        wanted->show();
    }
    panel_->setVisible(wanted);
    follow(objectAt(remote_.view(), "window"));
    bar_->refresh(place_ != Place::Closed, !wanted || wanted == steps_, wanted ? 0 : room());
    if (!navigating_ && !prompt_ && wanted != question_)
        returnKeyboard();
    if (hasBerth() || !textAt(remote_.view(), "appEnded").empty())
        fit();
}

void Window::go(Place place) {
    place_ = place;
    if (place == Place::History || place == Place::Tests)
        remote_.send({{"op", "lists"}});
    // What is being typed belongs in the list that is about to be shown.
    if (place == Place::Steps)
        remote_.send({{"op", "flush"}});
    render();
}

void Window::ask(const Prompt& prompt) {
    // The keyboard stays here from one prompt to the next. The app would take it back at a time of its own.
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
    const auto exporter = [this](bool asCpp) {
        return [this, asCpp](const QString& name) {
            remote_.send({{"op", "export"}, {"name", name.trimmed().toStdString()}, {"cpp", asCpp}});
        };
    };
    ask({.title = "Name the test",
         .hint = "It is saved in " + stringAt(remote_.view(), "testsFolder") + "/ as NAME.json.",
         .value = stringAt(remote_.view(), "name"),
         .confirm = "Export",
         .done = exporter(false),
         .otherwise = "As C++",
         .doneOtherwise = exporter(true)});
}

void Window::askForTarget(std::function<void(const json::object&)> done) {
    onTarget_ = std::move(done);
    remote_.send({{"op", "pick"}, {"purpose", "target"}});
}

void Window::returnKeyboard() {
    navigating_ = false;
    if (dropKeyboard())
        remote_.sendNow({{"op", "focusApp"}});
}

bool Window::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress && qobject_cast<QLineEdit*>(watched)) {
        takeKeyboard();
        static_cast<QWidget*>(watched)->setFocus();
    } else if (event->type() == QEvent::WindowDeactivate && watched == this && !prompt_) {
        navigating_ = false;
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
    remote_.sendNow({{"op", "place"}, {"rect", toDevice(rect)}});
}

} // namespace reprise::palette
