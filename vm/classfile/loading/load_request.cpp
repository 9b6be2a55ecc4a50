#include "vm/classfile/loading/load_request.hpp"

#include "vm/classfile/loading/class_registry.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

LoadRequest::LoadRequest(LoaderData* loader, std::string_view name)
    : loader_(loader), name_(name), thread_(&JavaThread::current()) {
  while (true) {
    const Rival rival = enter_unless_rivalled();
    if (rival == Rival::None) return;
    if (rival == Rival::ThisThread) throw_new("java/lang/ClassCircularityError", name);
    wait_for_rival();
  }
}

LoadRequest::~LoadRequest() {
  ClassRegistry& registry = *vm().classes;
  const MutexLock lock(registry.mutex);
  std::erase(registry.load_requests, this);
  registry.load_request_ended.notify_all();
}

// The caller holds the registry's mutex.
LoadRequest::Rival LoadRequest::find_rival() const {
  for (const LoadRequest* other : vm().classes->load_requests) {
    if (other->loader_ != loader_ || other->name_ != name_) continue;
    if (other->thread_ == thread_) return Rival::ThisThread;
    if (release::loaders_are_asked_in_turn()) return Rival::OtherThread;
  }
  return Rival::None;
}

LoadRequest::Rival LoadRequest::enter_unless_rivalled() {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(vm().classes->mutex);
  const Rival rival = find_rival();
  if (rival == Rival::None) vm().classes->load_requests.push_back(this);
  return rival;
}

// The rival needs the loader's lock to finish. It may also be waiting for a notification that this
// thread would have sent, had it been let into loadClass.
void LoadRequest::wait_for_rival() const {
  const Handle loader_object = loader_->object();
  vm().monitors->notify_all(loader_object.get());
  vm().monitors->release_during(loader_object, [&] {
    ClassRegistry& registry = *vm().classes;
    const BlockedScope blocked;
    const MutexLock lock(registry.mutex);
    while (find_rival() != Rival::None) registry.load_request_ended.wait(registry.mutex);
  });
}

}  // namespace cortado
