#include "recorder/capture/reducer/path.h"

#include <boost/geometry/algorithms/simplify.hpp>
#include <boost/geometry/geometries/linestring.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/simplify/cartesian.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(reprise::Offset, int, boost::geometry::cs::cartesian, x, y)

namespace reprise::capture {

std::vector<Offset> simplified(const std::vector<Offset>& path, double tolerance) {
    using Line = boost::geometry::model::linestring<Offset>;
    Line shorter;
    boost::geometry::simplify(Line(path.begin(), path.end()), shorter, tolerance);
    return {shorter.begin(), shorter.end()};
}

} // namespace reprise::capture
