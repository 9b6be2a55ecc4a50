#include "gc/collectors/generational/marking.hpp"

#include "gc/collectors/marker.hpp"

namespace cortado {

void mark_live_objects(Collection& collection, MarkBitmap& bitmap) {
  Marker marker(collection, bitmap);
  collection.visit_roots(marker);
  marker.scan_reached();
  collection.finish(marker);
}

}  // namespace cortado
