// How C++ holds on to a Java object.
//
// Allocating, calling Java, loading a class, throwing and blocking can all let a collection run,
// and a collection moves objects. A plain Object* is stale afterwards. A Handle is a root: it links
// itself into its thread's list, where the collector finds and updates it.
//
//   Handle list = new_instance(...);
//   Object* name = new_string("x");   // the list may move here
//   list.set<Object*>(offset, name);  // and is read from the Handle only now
//
// A function that can collect takes Handles and returns an Object*. Beware of one expression that
// both reads a Handle and allocates, such as f(a.get(), new_string("x")): C++ may read first. That
// is why `->` gives only const access, and the setters are on the Handle itself.
//
// Handles are made, used and destroyed by one thread, while it is in the VM.
#pragma once

#include "vm/oops/object.hpp"

namespace cortado {

// A node in a thread's circular list of handles.
struct HandleLink {
  HandleLink* previous = this;
  HandleLink* next = this;
  Object* object = nullptr;

  // The list of the thread that is running. JavaThread owns it.
  static inline thread_local HandleLink* current_list = nullptr;
};

class Handle {
 public:
  Handle(Object* object = nullptr)
      : link_{HandleLink::current_list, HandleLink::current_list->next, object} {
    link_.previous->next = &link_;
    link_.next->previous = &link_;
  }
  Handle(const Handle& other) : Handle(other.get()) {}
  ~Handle() {
    link_.previous->next = link_.next;
    link_.next->previous = link_.previous;
  }

  Handle& operator=(const Handle& other) { return *this = other.get(); }  // NOLINT
  Handle& operator=(Object* object) {
    link_.object = object;
    return *this;
  }

  Object* get() const { return link_.object; }
  const Object* operator->() const { return get(); }
  explicit operator bool() const { return get() != nullptr; }

  template <typename T>
  void set(size_t offset, std::type_identity_t<T> value) const {
    get()->set<T>(offset, value);
  }

 private:
  HandleLink link_;
};

class ArrayHandle : public Handle {
 public:
  ArrayHandle(Object* array = nullptr) : Handle(array) {}

  Array* get() const { return static_cast<Array*>(Handle::get()); }
  const Array* operator->() const { return get(); }
  void put(size_t index, Object* value) const { get()->put(index, value); }
};

}  // namespace cortado
