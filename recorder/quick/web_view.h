#pragma once

#include "recorder/ui/element.h"

class QQuickWindow;

namespace reprise::probe::quick {

/// Whether Qt WebEngine has made this window, for a QWebEngineView or for the list of a page's combo. It is
/// left to the web adapter.
bool onlyHoldsPage(const QQuickWindow* window);

/// Has the web adapter follow the web views in this window from now on.
void findWebViewsIn(const QQuickWindow* window);

/// For a web view, the element of its page at this screen position. Any other stays as it is.
ElementPtr intoPage(const ElementPtr& element, QPoint global);

} // namespace reprise::probe::quick
