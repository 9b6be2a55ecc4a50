// A call of loadClass that is under way, on a loader that is not parallel capable.
//
// The VM holds such a loader's lock for the call, but that is not enough to keep other threads out:
// some loaders wait on their own lock, to get round a deadlock with another loader. So the VM also
// lists the names that it is asking for. HotSpot calls these entries placeholders.
#pragma once

#include <string_view>

namespace cortado {

class JavaThread;
class LoaderData;

// The caller is in the VM, and holds the loader's lock for as long as the request lives.
class LoadRequest {
 public:
  // May give up the lock, to wait for the end of another thread's request for this name. Throws
  // ClassCircularityError if this thread is asking for it already.
  LoadRequest(LoaderData* loader, std::string_view name);
  ~LoadRequest();
  LoadRequest(const LoadRequest&) = delete;
  LoadRequest& operator=(const LoadRequest&) = delete;

 private:
  enum class Asker : unsigned char { None, ThisThread, OtherThread };

  Asker find_earlier_asker() const;
  Asker enter_unless_asked();
  void wait_for_other_thread() const;

  LoaderData* loader_;
  std::string_view name_;
  const JavaThread* thread_;
};

}  // namespace cortado
