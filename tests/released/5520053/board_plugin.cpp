// A plugin that offers all that the released API has, and that can make its app fail on demand.
#include <reprise/plugin.h>

#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QPointer>
#include <QWidget>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <unistd.h>

namespace {

using reprise::plugin::Hook;
using reprise::plugin::Parameter;
using reprise::plugin::Part;
using reprise::plugin::Plugin;
using reprise::plugin::Step;
using reprise::plugin::Type;

constexpr QRect startButton(10, 10, 40, 20);

/// Paints flat colours and no text, so that its picture is the same on every machine.
class Board : public QWidget {
public:
    Board() {
        setWindowTitle("Board");
        setFixedSize(120, 80);
    }
    int starts = 0;

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), Qt::white);
        painter.fillRect(startButton, starts > 0 ? Qt::green : Qt::blue);
    }
    void mousePressEvent(QMouseEvent* event) override {
        starts += startButton.contains(event->position().toPoint()) ? 1 : 0;
        update();
    }
};

QPointer<Board> board;
/// What the plugin has been asked to do, for the hook `notes`.
QVariantMap notes;
QString busyWith;

QList<Part> partsOf(QWidget* widget) {
    if (widget != board)
        return {};
    const Part start{.role = "button",
                     .name = "Start",
                     .rect = startButton,
                     .text = QString::number(board->starts),
                     .states = board->starts > 0 ? QStringList("selected") : QStringList(),
                     .id = "start"};
    return {start, {"label", "Caption", {10, 40, 40, 20}}};
}

void showBoard(const QVariantMap&) {
    if (!board)
        board = new Board;
    board->show();
}

void showCode(const QVariantMap&) {
    auto* code = new QLineEdit;
    code->setObjectName("code");
    code->setInputMask("999-999");
    code->show();
}

void failOnce(const QVariantMap& values) {
    if (QDir().mkdir(values["marker"].toString()))
        throw std::runtime_error("the first try fails");
}

void requirePlatform(const QVariantMap& values) {
    if (QGuiApplication::platformName() != values["name"].toString())
        throw std::runtime_error("the platform is " + QGuiApplication::platformName().toStdString());
}

QList<Step> steps() {
    const QList<Parameter> oneOfEach = {Parameter{.name = "text", .type = Type::Text},
                                        {"integer", Type::Integer},
                                        {"number", Type::Number},
                                        {"flag", Type::Flag}};
    return {Step{.name = "note",
                 .sentence = "Note {text}, {integer}, {number} and {flag}",
                 .parameters = oneOfEach,
                 .run = [](const QVariantMap& values) { notes["step"] = values; }},
            {"show-board", "Show the board", {}, showBoard},
            {"show-code", "Show a field with a mask", {}, showCode},
            {"fail-once", "Fail unless {marker} exists", {{"marker"}}, failOnce},
            {"on-platform", "Fail unless the platform is {name}", {{"name"}}, requirePlatform},
            {"crash", "Crash", {}, [](const QVariantMap&) { std::raise(SIGSEGV); }},
            {"hang", "Hang", {}, [](const QVariantMap&) { pause(); }},
            {"exit", "Exit with {code}", {{"code", Type::Integer}}, [](const QVariantMap& values) {
                 std::_Exit(values["code"].toInt());
             }}};
}

QList<Hook> hooks() {
    return {
        Hook{.name = "notes", .parameters = {}, .call = [](const QVariantMap&) { return notes; }},
        {"variable",
         {{"name"}},
         [](const QVariantMap& values) {
             return qEnvironmentVariable(qPrintable(values["name"].toString()));
         }},
        {"busy", {{"with"}}, [](const QVariantMap& values) { return busyWith = values["with"].toString(); }},
        {"throw", {}, [](const QVariantMap&) -> QVariant { throw std::runtime_error("as ordered"); }}};
}

void offer(Plugin& plugin) {
    plugin.name = "board";
    plugin.reset = [] {
        delete board;
        notes["resets"] = notes["resets"].toInt() + 1;
    };
    plugin.busy = [] { return busyWith; };
    plugin.parts = partsOf;
    plugin.steps = steps();
    plugin.hooks = hooks();
    // Order Desk's own plugin logs in wherever both are loaded.
    if (qEnvironmentVariableIsSet("BOARD_LOGS_IN"))
        plugin.login = [](const QString& user, const QString& password) {
            notes["login"] = user + " " + QString::number(password.size());
        };
}

} // namespace

static_assert(reprise::plugin::apiVersion >= 1);

REPRISE_PLUGIN(plugin) {
    offer(plugin);
}
