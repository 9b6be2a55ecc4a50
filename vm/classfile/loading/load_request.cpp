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
    const Asker asker = enter_unless_asked();
    if (asker == Asker::None) return;
    if (asker == Asker::ThisThread) throw_new("java/lang/ClassCircularityError", name);
    wait_for_other_thread();
  }
}

LoadRequest::~LoadRequest() {
  ClassRegistry& registry = *vm().classes;
  const MutexLock lock(registry.mutex);
  std::erase(registry.load_requests, this);
  registry.load_request_ended.notify_all();
}

// The caller holds the registry's mutex.
LoadRequest::Asker LoadRequest::find_earlier_asker() const {
  for (const LoadRequest* other : vm().classes->load_requests) {
    if (other->loader_ != loader_ || other->name_ != name_) continue;
    if (other->thread_ == thread_) return Asker::ThisThread;
    if (release::loaders_are_asked_in_turn()) return Asker::OtherThread;
  }
  return Asker::None;
}

LoadRequest::Asker LoadRequest::enter_unless_asked() {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(vm().classes->mutex);
  const Asker asker = find_earlier_asker();
  if (asker == Asker::None) vm().classes->load_requests.push_back(this);
  return asker;
}

// The other thread needs the loader's lock to finish. It may also be waiting for a notification
// that this thread would have sent, had it been let into loadClass.
void LoadRequest::wait_for_other_thread() const {
  const Handle loader_object = loader_->object();
  vm().monitors->notify_all(loader_object.get());
  vm().monitors->release_during(loader_object, [&] {
    ClassRegistry& registry = *vm().classes;
    const BlockedScope blocked;
    const MutexLock lock(registry.mutex);
    while (find_earlier_asker() != Asker::None) registry.load_request_ended.wait(registry.mutex);
  });
}

}  // namespace cortado
