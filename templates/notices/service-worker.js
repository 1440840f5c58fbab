{% load static %}// Shows a push, and opens its page. It caches nothing: a stale page could cost a turn.

self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const icon = "{% static 'img/icon-192.png' %}";
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, renotify: true, data: { path } }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data.path, self.location.origin)));
});

async function open(address) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === address.pathname);
  return there ? there.focus() : self.clients.openWindow(address.href);
}
