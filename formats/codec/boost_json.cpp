// Boost.JSON is compiled in, with hidden symbols, so that the probe cannot clash with an app's own Boost.
#include <boost/json/src.hpp>
