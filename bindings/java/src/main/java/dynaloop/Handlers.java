package dynaloop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import software.amazon.awssdk.protocols.jsoncore.JsonNode;

/** One database's Lambda handlers, which it runs on the invocations that the engine gives out. */
final class Handlers {
  /** From an event's JSON and the engine's context to the response's JSON. */
  interface Handler {
    String invoke(String event, JsonNode context);
  }

  final Map<String, Handler> byFunction = new ConcurrentSkipListMap<>();
  private final AtomicBoolean draining = new AtomicBoolean();

  int drain(
      BiFunction<String, Map<String, ?>, JsonNode> route,
      String region,
      List<DrainOption> options) {
    if (draining.getAndSet(true)) {
      throw new DynaloopException(
          "This database is already being drained. Did a handler call drain?");
    }
    try {
      Map<String, Object> request = new HashMap<>();
      request.put("region", region);
      request.put("redeliver", options.contains(DrainOption.REDELIVER));
      request.put("asRole", options.contains(DrainOption.AS_ROLE));
      for (int invocations = 0; ; invocations++) {
        request.put("functions", List.copyOf(byFunction.keySet()));
        JsonNode step = route.apply("POST", request);
        if (Json.optional(step, "event").isEmpty()) {
          return invocations;
        }
        request.keySet().removeAll(List.of("response", "error"));
        request.put("count", Json.required(step, "count"));
        try {
          request.put("response", invoke(step));
        } catch (Exception e) { // Kotlin throws checked ones too.
          if (!options.contains(DrainOption.RETRY)) {
            throw e;
          }
          request.put("error", e.toString());
        }
      }
    } finally {
      draining.set(false);
      if (options.contains(DrainOption.AS_ROLE)) {
        route.apply("DELETE", Map.of());
      }
    }
  }

  /** A response that is not JSON is a string. */
  private Object invoke(JsonNode step) {
    String function = Json.required(Json.required(step, "count"), "function").asString();
    String response =
        byFunction
            .get(function)
            .invoke(Json.required(step, "event").asString(), Json.required(step, "context"));
    try {
      return response.isBlank() ? "" : Json.parse(response);
    } catch (RuntimeException notJson) {
      return response;
    }
  }
}
