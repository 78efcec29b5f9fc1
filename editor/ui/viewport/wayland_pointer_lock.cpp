#include "editor/ui/viewport/wayland_pointer_lock.h"

#ifdef LIMEN_HAS_WAYLAND
#include <pointer-constraints.h>
#include <qpa/qplatformnativeinterface.h>
#include <relative-pointer.h>

#include <QGuiApplication>
#endif

namespace limen::ui {

#ifdef LIMEN_HAS_WAYLAND

namespace {

struct PointerGlobals {
  zwp_pointer_constraints_v1* constraints = nullptr;
  zwp_relative_pointer_manager_v1* relativePointers = nullptr;
};

void bindPointerGlobal(void* data, wl_registry* registry, std::uint32_t name, const char* interface,
                       std::uint32_t /*version*/) {
  const auto bindIfNamed = [&]<class Global>(Global*& global, const wl_interface& wanted) {
    if (qstrcmp(interface, wanted.name) != 0) return;
    global = static_cast<Global*>(wl_registry_bind(registry, name, &wanted, 1));
    wl_proxy_set_queue(reinterpret_cast<wl_proxy*>(global), nullptr);  // the default queue, which Qt dispatches
  };
  bindIfNamed(static_cast<PointerGlobals*>(data)->constraints, zwp_pointer_constraints_v1_interface);
  bindIfNamed(static_cast<PointerGlobals*>(data)->relativePointers, zwp_relative_pointer_manager_v1_interface);
}

/// It waits on a queue of its own, so that none of Qt's events are handled meanwhile.
PointerGlobals bindPointerGlobals(wl_display* display) {
  wl_event_queue* queue = wl_display_create_queue(display);
  auto* wrapper = static_cast<wl_display*>(wl_proxy_create_wrapper(display));
  wl_proxy_set_queue(reinterpret_cast<wl_proxy*>(wrapper), queue);
  wl_registry* registry = wl_display_get_registry(wrapper);
  PointerGlobals globals;
  const wl_registry_listener listener{bindPointerGlobal, [](void*, wl_registry*, std::uint32_t) {}};
  wl_registry_add_listener(registry, &listener, &globals);
  wl_display_roundtrip_queue(display, queue);
  wl_registry_destroy(registry);
  wl_proxy_wrapper_destroy(wrapper);
  wl_event_queue_destroy(queue);
  return globals;
}

class LockedPointer : public WaylandPointerLock {
 public:
  LockedPointer(const PointerGlobals& globals, wl_surface* surface, wl_pointer* pointer, Callback onMoved)
      : onMoved_(std::move(onMoved)),
        lock_(zwp_pointer_constraints_v1_lock_pointer(globals.constraints, surface, pointer, nullptr,
                                                      ZWP_POINTER_CONSTRAINTS_V1_LIFETIME_PERSISTENT)),
        motion_(zwp_relative_pointer_manager_v1_get_relative_pointer(globals.relativePointers, pointer)) {
    static constexpr zwp_relative_pointer_v1_listener kListener{[](void* self, zwp_relative_pointer_v1*, std::uint32_t,
                                                                   std::uint32_t, wl_fixed_t x, wl_fixed_t y,
                                                                   wl_fixed_t, wl_fixed_t) {
      static_cast<LockedPointer*>(self)->onMoved_({wl_fixed_to_double(x), wl_fixed_to_double(y)});
    }};
    zwp_relative_pointer_v1_add_listener(motion_, &kListener, this);
    QGuiApplication::setOverrideCursor(Qt::BlankCursor);
  }

  ~LockedPointer() override {
    QGuiApplication::restoreOverrideCursor();
    zwp_relative_pointer_v1_destroy(motion_);
    zwp_locked_pointer_v1_destroy(lock_);
  }

 private:
  Callback onMoved_;
  zwp_locked_pointer_v1* lock_;
  zwp_relative_pointer_v1* motion_;
};

}  // namespace

std::unique_ptr<WaylandPointerLock> WaylandPointerLock::create(QWindow* window, const Callback& onMoved) {
  if (!window || !QGuiApplication::platformName().startsWith("wayland")) return nullptr;
  QPlatformNativeInterface& native = *QGuiApplication::platformNativeInterface();
  static const PointerGlobals globals =
      bindPointerGlobals(static_cast<wl_display*>(native.nativeResourceForIntegration("wl_display")));
  auto* surface = static_cast<wl_surface*>(native.nativeResourceForWindow("surface", window));
  auto* pointer = static_cast<wl_pointer*>(native.nativeResourceForIntegration("wl_pointer"));
  if (!globals.constraints || !globals.relativePointers || !surface || !pointer) return nullptr;
  return std::make_unique<LockedPointer>(globals, surface, pointer, onMoved);
}

#else

std::unique_ptr<WaylandPointerLock> WaylandPointerLock::create(QWindow* /*window*/, const Callback& /*onMoved*/) {
  return nullptr;
}

#endif

}  // namespace limen::ui
