#pragma once
#include <QString>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace reprise::probe {

class AppTimers;
class ExpectedWindows;
class Loop;
class ElementCache;
class Plugins;
class Refs;
class ReportedScreen;
class SeenPlaces;
class Toolkits;
class Translations;
class WindowSystem;
struct InputState;
struct ProcessRole;
struct ReportedControls;
struct SeenValues;
struct TextReading;

/// Owns all that the probe remembers about the app. Each adapter keeps its own state in its Toolkit, which
/// `toolkits` owns.
///
/// The context and everything in it belong to the app's GUI thread. The probe has no thread of its own.
/// Only its hooks, for new objects and for the app's errors, run on other threads.
class Context {
public:
    /// It is defined in recorder/context.cpp, above the layers whose objects it creates.
    Context(QString refPrefix, std::vector<std::string> pluginFiles, std::function<void()> pluginsChanged);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Null once the application has been destroyed, which can happen inside any call into the app.
    static Context* current() { return current_; }

    Loop& loop() const { return *loop_; }
    InputState& input() const { return *input_; }
    AppTimers& appTimers() const { return *appTimers_; }
    WindowSystem& windowSystem() const { return *windowSystem_; }
    Toolkits& toolkits() const { return *toolkits_; }
    Plugins& plugins() const { return *plugins_; }
    ExpectedWindows& expectedWindows() const { return *expectedWindows_; }
    ElementCache& elementCache() const { return *elementCache_; }
    ProcessRole& processRole() const { return *processRole_; }
    Refs& refs() const { return *refs_; }
    ReportedControls& reportedControls() const { return *reportedControls_; }
    ReportedScreen& reportedScreen() const { return *reportedScreen_; }
    SeenValues& seenValues() const { return *seenValues_; }
    SeenPlaces& seenPlaces() const { return *seenPlaces_; }
    TextReading& textReading() const { return *textReading_; }
    Translations& translations() const { return *translations_; }

private:
    static Context* current_;

    std::unique_ptr<Loop> loop_;
    std::unique_ptr<InputState> input_;
    std::unique_ptr<AppTimers> appTimers_;
    std::unique_ptr<WindowSystem> windowSystem_;
    std::unique_ptr<Toolkits> toolkits_;
    std::unique_ptr<Plugins> plugins_;
    std::unique_ptr<ExpectedWindows> expectedWindows_;
    std::unique_ptr<ElementCache> elementCache_;
    std::unique_ptr<ProcessRole> processRole_;
    std::unique_ptr<Refs> refs_;
    std::unique_ptr<ReportedControls> reportedControls_;
    std::unique_ptr<ReportedScreen> reportedScreen_;
    std::unique_ptr<SeenValues> seenValues_;
    std::unique_ptr<SeenPlaces> seenPlaces_;
    std::unique_ptr<TextReading> textReading_;
    std::unique_ptr<Translations> translations_;
};

/// The one context. Elements are made from a bare widget or item, and the redirected QDrag functions are
/// called by the app, so neither can be handed it.
inline Context& context() {
    return *Context::current();
}

} // namespace reprise::probe
