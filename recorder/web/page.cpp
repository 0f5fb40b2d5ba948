#include "recorder/web/page.h"

#include "recorder/runtime/barrier.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/failure.h"
#include "recorder/runtime/loop.h"
#include "recorder/ui/toolkit.h"

#include "page_script_source.h"
#include "recorder/platform/qt_versions.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QKeyEvent>
#include <QMetaMethod>
#include <QUrl>
#include <QWindow>

namespace reprise::probe::web {
namespace {

using namespace std::chrono_literals;

/// A page that has been free this long after an input, and has not counted it, never will. The input has
/// gone to another origin's frame, a disabled control or a combo's list.
constexpr auto longestInputDelay = 300ms;
/// A picture that never arrives must not keep a page's elements from every step.
constexpr auto longestWaitForRestOfPage = 3s;

/// Nothing tells that a view has been given its first URL until Chromium has started.
constexpr auto longestWaitForFirstLoad = 1s;

/// By its name alone, since its parameters differ between the two kinds of view and between releases.
void connectByName(const QObject* sender, const char* signal, const QObject* receiver, const char* slot) {
    const QMetaObject* type = sender->metaObject();
    const QMetaObject* own = receiver->metaObject();
    for (int index = 0; index < type->methodCount(); ++index)
        if (const QMetaMethod method = type->method(index);
            method.methodType() == QMetaMethod::Signal && method.name() == signal)
            QObject::connect(sender, method, receiver, own->method(own->indexOfSlot(slot)));
}

/// Whether the page's script will count it.
bool isCounted(const QEvent& event, bool isWidget) {
    switch (event.type()) {
    case QEvent::KeyRelease:
        return !static_cast<const QKeyEvent&>(event).isAutoRepeat();
    case QEvent::MouseButtonDblClick:
        // An item gets it beside the second press, and a widget in place of that.
        return isWidget;
    case QEvent::KeyPress:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
        return true;
    default:
        return false;
    }
}

} // namespace

Page::Page(QObject* view) : view_(view) {
    connectByName(view, "loadStarted", this, "loadStarted()");
    connectByName(view, "loadFinished", this, "loadEnded()");
    connectByName(view, "loadingChanged", this, "loadingChanged()");
    connectByName(view, "renderProcessTerminated", this, "rendererEnded()");
    isLoading_ = !view->isWidgetType() && view->property("loading").toBool();
    retryTimer_.setSingleShot(true);
    connectGuarded(&retryTimer_, &QTimer::timeout, this, [this] { retry(); });
}

ElementPtr Page::host() const {
    ElementPtr element = view_ ? screen::hostElement(view_) : nullptr;
    if (!element)
        throw notFound("the web view went away during the step");
    return element;
}

bool Page::isShown() const {
    const ElementPtr element =
        view_ && view_->property("visible").toBool() ? screen::hostElement(view_) : nullptr;
    return element && element->whyHidden().isEmpty();
}

void Page::loadStarted() {
    if (!std::exchange(isLoading_, true))
        leftDocument_ = facts_.document;
    hasEverLoaded_ = true;
    hasCrashed_ = false;
    outdate();
}

void Page::loadEnded() {
    isLoading_ = false;
    outdate();
}

void Page::loadingChanged() {
    guarded("a slot", [this] { view_->property("loading").toBool() ? loadStarted() : loadEnded(); });
}

void Page::rendererEnded() {
    hasCrashed_ = true;
    isLoading_ = false;
    outdate();
}

/// A request that is on its way may never be answered now.
void Page::outdate() {
    firstValid_ = sent_ + 1;
    if (waitingSince_) {
        waitingSince_ = Clock::now();
        retryTimer_.start(0);
    }
}

/// A script would make a view that has no page load an empty one.
bool Page::canRunScripts() const {
    return view_ && !hasCrashed_ &&
           (hasEverLoaded_ || isLoading_ || !view_->property("url").toUrl().isEmpty());
}

Page::Clock::duration Page::patience() const {
    // A page does not answer while it shows an alert, and the step that answers that must not wait long.
    const bool mayShowAlert = view_ && host()->blocker();
    return std::max<Clock::duration>(mayShowAlert ? 150ms : 2s,
                                     std::min<Clock::duration>(3 * lastTook_, mayShowAlert ? 500ms : 10s));
}

Page::Status Page::status() const {
    if (hasCrashed_)
        return Status::Crashed;
    if (!canRunScripts())
        return shownAt_ && Clock::now() - *shownAt_ > longestWaitForFirstLoad ? Status::NeverLoaded
                                                                              : Status::Loading;
    if (waitingSince_ && Clock::now() - *waitingSince_ > patience())
        return Status::Silent;
    if (answered_ < firstValid_)
        return Status::Loading;
    if (isUnreadable_)
        return isLoading_ ? Status::Loading : Status::Unreadable;
    const bool isPlaceholder = facts_.isBlank && view_->property("url").toUrl() != QUrl("about:blank");
    if (!facts_.isParsed || isPlaceholder || (isLoading_ && facts_.document == leftDocument_))
        return Status::Loading;
    if (facts_.isComplete && !isLoading_)
        return Status::Read;
    return Clock::now() - parsedAt_ > longestWaitForRestOfPage ? Status::PartlyLoaded : Status::Loading;
}

const Node* Page::node(NodeKey key) const {
    const auto found = tree_.constFind(key);
    return found == tree_.constEnd() ? nullptr : &*found;
}

bool Page::isMoving(const Node& node) const {
    const auto before = treeBefore_.constFind(node.key);
    // The page learns of a new size of its view only a moment later.
    const bool isResizing = std::abs(facts_.width * scale() - host()->bounds().width()) > 2 + scale();
    return node.isMoving || isResizing || (before != treeBefore_.constEnd() && before->box != node.box);
}

bool Page::takesInput() const {
    // The pointer may be over something that keeps its moves to itself, and a page with no text or picture is
    // drawn after half a second, with no sign of it.
    return (facts_.hasDrawnContent && facts_.hasSeenPointer) || Clock::now() - parsedAt_ > 1s;
}

std::optional<QString> Page::passwordIn(NodeKey key) const {
    const auto found = passwords_.find(key);
    return found == passwords_.end() ? std::nullopt : found->second.text();
}

double Page::scale() const {
    const ElementPtr element = host();
    const QWindow* window = screen::handleOf(*element->window());
    const double ownWidth = view_->property("width").toDouble();
    // An item of Qt Quick may be scaled.
    const double ofView = ownWidth > 0 ? element->bounds().width() / ownWidth : 1;
    return ofView * facts_.pixelRatio / (window ? window->devicePixelRatio() : 1);
}

const Hit* Page::hitAt(QPointF point) const {
    const auto found = std::ranges::find_if(
        facts_.hits, [&](const Hit& hit) { return (hit.point - point).manhattanLength() < 0.01; });
    return found == facts_.hits.end() ? nullptr : &*found;
}

void Page::askAbout(QPointF point) {
    // A drag needs two.
    constexpr int most = 4;
    askedPoints_.removeAll(point);
    askedPoints_.prepend(point);
    askedPoints_ = askedPoints_.mid(0, most);
}

void Page::askForReading() {
    wanted_ = sent_ + 1;
    poll();
}

void Page::poll() {
    if (!shownAt_ && isShown())
        shownAt_ = Clock::now();
    if (!isShown() || !canRunScripts())
        firstValid_ = sent_ + 1;
    else if (!waitingSince_)
        send();
}

void Page::pollAtLeisure() {
    if (answered_ < firstValid_ || Clock::now() - answeredAt_ >= std::min<Clock::duration>(4 * lastTook_, 2s))
        poll();
}

bool Page::awaitsReading() const {
    return !isCurrent() && waitingSince_ && canRunScripts() && status() != Status::Silent;
}

void Page::noteInput(const QEvent& event) {
    const bool commits = event.type() == QEvent::InputMethod &&
                         !static_cast<const QInputMethodEvent&>(event).commitString().isEmpty();
    if (!commits && !isCounted(event, view_->isWidgetType()))
        return;
    if (const auto typed = passwords_.find(facts_.focused); typed != passwords_.end()) {
        if (commits)
            typed->second.insert(static_cast<const QInputMethodEvent&>(event).commitString());
        else if (event.type() == QEvent::KeyPress)
            typed->second.noteKey(static_cast<const QKeyEvent&>(event));
    }
    ++inputsOnTheirWay_;
    inputAt_ = Clock::now();
}

void Page::act(const char* action, NodeKey key, QJsonObject arguments) {
    arguments["call"] = action;
    arguments["document"] = facts_.document;
    arguments["key"] = key;
    wanted_ = sent_ + 1;
    if (canRunScripts())
        runScript(arguments, [](const QString&) {});
}

bool Page::runScript(const QJsonObject& call, const std::function<void(const QString&)>& done) {
    const QString script = "(() => {'use strict';" + QString::fromUtf8(pageScriptSource) +
                           "\nreturn handle(" +
                           QString::fromUtf8(QJsonDocument(call).toJson(QJsonDocument::Compact)) + ")})()";
    return host()->toolkit().runScript(view_, script, done);
}

void Page::send() {
    const Clock::time_point now = Clock::now();
    const int number = ++sent_;
    waitingSince_ = waitingSince_.value_or(now);
    // A page that is left drops its requests.
    retryTimer_.start(std::chrono::ceil<std::chrono::milliseconds>(
        std::max<Clock::duration>(500ms, 2 * (now - *waitingSince_) + 2 * lastTook_)));
    QJsonArray points;
    for (const QPointF point : askedPoints_)
        points.append(QJsonArray{point.x(), point.y()});
    // The reply may come while the view is being destroyed, or inside Chromium's own code.
    const auto done = [self = QPointer<Page>(this), number, now](const QString& reply) {
        if (self && Context::current())
            context().loop().post([=] {
                if (self && self->view_)
                    self->receive(number, now, reply);
            });
    };
    if (!runScript({{"call", "read"}, {"points", points}}, done))
        done({});
}

void Page::retry() {
    if (isShown() && canRunScripts())
        send();
    else
        waitingSince_.reset();
    Q_EMIT changed();
}

void Page::receive(int number, Clock::time_point sentAt, const QString& reply) {
    if (number < answered_ || number < firstValid_)
        return;
    answered_ = number;
    answeredAt_ = Clock::now();
    lastTook_ = answeredAt_ - sentAt;
    retryTimer_.stop();
    waitingSince_.reset();
    const auto lineEnd = reply.indexOf(u'\n');
    if (std::optional<Facts> facts = parseFacts(reply.left(lineEnd))) {
        accept(std::move(*facts), reply.mid(lineEnd + 1), sentAt);
    } else {
        isUnreadable_ = true;
        inputsOnTheirWay_ = 0;
    }
    if (!isCurrent()) {
        waitingSince_ = Clock::now();
        retryTimer_.start(answered_ < wanted_ ? 0 : 4);
    }
    Q_EMIT changed();
}

void Page::accept(Facts facts, const QString& tree, Clock::time_point sentAt) {
    const bool isNew = facts.document != facts_.document;
    if (isNew) {
        ++generation_;
        passwords_.clear();
        tree_.clear();
        treeText_.clear();
    }
    if (isNew || !facts_.isParsed)
        parsedAt_ = Clock::now();
    inputsOnTheirWay_ = isNew || sentAt - inputAt_ > longestInputDelay
                            ? 0
                            : std::max(0, inputsOnTheirWay_ - (facts.inputs - facts_.inputs));
    facts_ = std::move(facts);
    treeBefore_ = tree_;
    if (std::exchange(treeText_, tree) != tree)
        tree_ = parseTree(tree);
    isUnreadable_ = tree_.isEmpty();
    for (Hit& hit : facts_.hits)
        removeIf(hit.keys, [this](NodeKey key) { return !tree_.contains(key); });
    if (inputsOnTheirWay_ > 0)
        return;
    for (const Node& each : std::as_const(tree_))
        if (each.role == Role::Password)
            passwords_[each.key].compareWith(each.password);
}

} // namespace reprise::probe::web
