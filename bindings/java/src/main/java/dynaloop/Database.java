package dynaloop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedAsyncClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.protocols.jsoncore.JsonNode;
import software.amazon.awssdk.services.dynamodb.DynamoDbAsyncClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsAsyncClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/**
 * A private database. Every method is safe to call from many threads at once.
 *
 * <p>Its clients use no socket, and no profile, proxy or credentials of yours. Each is made once,
 * and closed with the database.
 */
public final class Database implements AutoCloseable {
  private final Emulator emulator;
  private final Handle handle;
  private final String name;
  private final Consumer<Database> owner;
  private final Clients clients = new Clients(this);
  private final AtomicReference<Runnable> beforeClosing = new AtomicReference<>(() -> {});
  private final Handlers handlers;
  private final String rolePath; // Empty, or /as/ROLE.
  // What asRole was called on, or else this. The two below count only there.
  private final Database base;
  private final Map<String, Database> views = new ConcurrentHashMap<>();
  private final List<Database> activated = new CopyOnWriteArrayList<>();

  /** The end of {@link #activate}. */
  public interface Activation extends AutoCloseable {
    @Override
    void close();
  }

  Database(
      Emulator emulator,
      Handle handle,
      String name,
      Consumer<Database> owner,
      String rolePath,
      @Nullable Database base) {
    this.rolePath = rolePath;
    this.base = base == null ? this : base;
    handlers = base == null ? new Handlers() : base.handlers;
    this.emulator = emulator;
    this.handle = handle;
    this.name = name;
    this.owner = owner;
  }

  public DynamoDbClient client() {
    return keep(Clients.SYNC);
  }

  public DynamoDbAsyncClient asyncClient() {
    return keep(Clients.ASYNC);
  }

  public DynamoDbEnhancedClient enhancedClient() {
    return DynamoDbEnhancedClient.builder().dynamoDbClient(client()).build();
  }

  public DynamoDbEnhancedAsyncClient enhancedAsyncClient() {
    return DynamoDbEnhancedAsyncClient.builder().dynamoDbClient(asyncClient()).build();
  }

  public DynamoDbStreamsClient streamsClient() {
    return keep(Clients.STREAMS);
  }

  public DynamoDbStreamsAsyncClient streamsAsyncClient() {
    return keep(Clients.STREAMS_ASYNC);
  }

  /**
   * Points a builder of a DynamoDB or Streams client at this database, with no socket, and returns
   * it. Its retries, timeouts and interceptors stay. The caller closes the client.
   */
  public <B extends AwsClientBuilder<B, ?>> B configure(B builder) {
    return clients.configure(builder, emulator.region());
  }

  /** An endpoint for any SDK or process, with any credentials. The first use starts a listener. */
  public String url() {
    handle.requireOpen();
    return emulator.listen() + "/db/" + name + rolePath;
  }

  /** The variables that point an SDK at {@link #url}, with the region and dummy credentials. */
  public Map<String, String> env() {
    Map<String, String> variables = new TreeMap<>();
    setVariables(variablesFor(System.getenv()), variables);
    return Collections.unmodifiableMap(variables);
  }

  /**
   * Adds {@link #env} to a command's {@link ProcessBuilder#environment}, and removes from it
   * AWS_PROFILE, session tokens and the like.
   */
  public void applyEnv(Map<String, String> environment) {
    JsonNode variables = variablesFor(environment);
    Json.required(variables, "unset").asArray().forEach(n -> environment.remove(n.asString()));
    setVariables(variables, environment);
  }

  /** The name of a table, given that, its logical id in a template, or its CDK construct's id. */
  public String tableName(String id) {
    return Json.required(control("POST", "table-name", Map.of("id", id)), "name").asString();
  }

  /** The variables that a template gives the function with this name or logical id. */
  public Map<String, String> functionEnv(String id) {
    Map<String, String> variables = new TreeMap<>();
    JsonNode answer = control("POST", "function-env", Map.of("id", id));
    Json.required(answer, "environment")
        .asObject()
        .forEach((k, v) -> variables.put(k, v.asString()));
    return Collections.unmodifiableMap(variables);
  }

  /**
   * The same database, whose clients, URL and variables are held to a role: one from {@link
   * #setRole}, or the logical id or name of a template's role or function. So are those of its
   * forks. Closing it does nothing. An unknown role throws with the nearest name.
   */
  public Database asRole(String role) {
    control("GET", "roles/" + escape(role), Map.of());
    return base.views.computeIfAbsent(
        "/as/" + escape(role), path -> new Database(emulator, handle, name, owner, path, base));
  }

  /** Defines a role for {@link #asRole}, or replaces it. A policy that IAM would refuse throws. */
  public void setRole(String roleName, Role role) {
    control("PUT", "roles/" + escape(roleName), role.document());
  }

  /**
   * Gives this one's role to the clients of {@link RunningTest}, and so to Spring's beans, whenever
   * they call this database, until the result is closed.
   */
  public Activation activate() {
    if (Referee.of(name) != null) {
      throw new DynaloopException(
          "activate cannot be used while interleave runs. Call it before, or use the role's client.");
    }
    base.activated.add(0, this);
    return () -> base.activated.remove(this);
  }

  /** A private copy of this database as it is now, with its clock but not its faults. */
  public Database fork() {
    return fork(owner);
  }

  /**
   * Runs the race's functions on a fresh fork for each order of their requests that can matter.
   * Meanwhile this database's clients reach the fork too. This database does not change.
   *
   * <p>It throws what a function or the check threw, with that order as a suppressed exception. A
   * checked exception comes as the cause of a {@link DynaloopException} that has the order.
   */
  public Race.Result interleave(Race race) {
    return Referee.search(this, race);
  }

  /** Puts the database back to how it started, clock and faults included. */
  public void reset() {
    control("POST", "reset", Map.of());
  }

  /** Replaces the faults. A misspelt operation or error throws with the nearest valid name. */
  public void setFaults(Faults faults) {
    control("PUT", "faults", faults.document());
  }

  /** How often each of the present rules has fired, in the rules' order. */
  public List<Integer> firedCounts() {
    return Json.optional(control("GET", "faults", Map.of()), "rules").stream()
        .flatMap(rules -> rules.asArray().stream())
        .map(rule -> Json.asInt(Json.required(rule, "fired")))
        .toList();
  }

  /** The time by the database's own clock, which expiry, streams, tokens and faults follow. */
  public Instant now() {
    String seconds = Json.required(control("POST", "clock", Map.of()), "now").asNumber();
    long micros = new BigDecimal(seconds).movePointRight(6).longValue();
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  /** Sets the time. It can go back only before the database's first write. */
  public void setClock(Instant time) {
    Duration sinceEpoch = Duration.ofSeconds(time.getEpochSecond(), time.getNano());
    control("POST", "clock", Map.of("now", Json.seconds(sinceEpoch)));
  }

  /** Moves the clock on. Whatever falls due is done before this returns. */
  public void advanceClock(Duration by) {
    control("POST", "clock", Map.of("advanceSeconds", Json.seconds(by)));
  }

  /** From now on the clock moves only when it is set or advanced. */
  public void freezeClock() {
    control("POST", "clock", Map.of("frozen", true));
  }

  public void resumeClock() {
    control("POST", "clock", Map.of("frozen", false));
  }

  /**
   * Gives {@link #drain} the handler of a function, by its logical id in a template. The handler is
   * a {@code RequestHandler} or a {@code RequestStreamHandler}. A fork starts with the same ones.
   */
  public void trigger(String function, Object handler) {
    trigger(function, handler, Map.of());
  }

  /**
   * The same, with members of Lambda's CreateEventSourceMapping, such as "BatchSize". With "table"
   * they define a trigger for a function of any name; without it they replace the template's.
   */
  public void trigger(String function, Object handler, Map<String, ?> settings) {
    setHandler(function, LambdaHandlers.adapt(handler), settings);
  }

  /** The same, for a handler from the event's JSON to the response's JSON or the empty text. */
  public void trigger(String function, UnaryOperator<String> handler) {
    trigger(function, handler, Map.of());
  }

  public void trigger(String function, UnaryOperator<String> handler, Map<String, ?> settings) {
    setHandler(function, (event, context) -> Objects.toString(handler.apply(event), ""), settings);
  }

  /**
   * Runs handlers on this thread until no record waits, and returns how many times it ran one. It
   * throws what a handler throws, for a poison record, and if a handler triggers itself for ever.
   */
  public int drain(DrainOption... options) {
    return handlers.drain(
        (method, step) -> control(method, "drain", step), emulator.region(), List.of(options));
  }

  /** What the function's trigger has delivered, dropped and discarded, and what waits. */
  public TriggerStatus triggerStatus(String function) {
    return TriggerStatus.of(control("GET", triggerRoute(function), Map.of()));
  }

  /** The latest requests, oldest first. {@link #droppedRequests} says how many came before. */
  public List<LoggedRequest> requests() {
    JsonNode log = control("GET", "requests", Map.of());
    return Json.required(log, "requests").asArray().stream().map(LoggedRequest::new).toList();
  }

  /** How many requests since the start or the last reset are too old for {@link #requests}. */
  public int droppedRequests() {
    return Json.optional(control("GET", "requests", Map.of()), "dropped")
        .map(Json::asInt)
        .orElse(0);
  }

  /** Starts to record the requests of every client. Recordings may overlap. */
  public Recording record() {
    String id = Json.required(control("POST", "recordings", Map.of()), "id").asString();
    return new Recording(method -> control(method, "recordings/" + id, Map.of()));
  }

  /** Drops the database. Its clients and its URL fail from then on, but its forks do not. */
  @Override
  public void close() {
    close("The database \"" + name + "\" was closed: its test has ended.");
  }

  void close(String why) {
    if (base != this) {
      return;
    }
    try {
      beforeClosing.getAndSet(() -> {}).run();
    } finally {
      handle.close(why);
      emulator.forget(this);
      clients.close();
      views.values().forEach(view -> view.clients.close());
    }
  }

  void beforeClosing(Runnable action) {
    beforeClosing.set(action);
  }

  /** The view that was activated last, or else this. */
  Database active() {
    return activated.stream().findFirst().orElse(this);
  }

  String name() {
    requireOpen();
    return name;
  }

  void requireOpen() {
    handle.requireOpen();
  }

  Clients clients() {
    return clients;
  }

  ClientPool clientPool() {
    return emulator.clientPool();
  }

  boolean belongsTo(Emulator candidate) {
    return emulator == candidate;
  }

  Database fork(Consumer<Database> newOwner) {
    Database fork = emulator.fork(name(), newOwner, rolePath);
    fork.handlers.byFunction.putAll(handlers.byFunction);
    return fork;
  }

  /** What {@code make} gave the first time that it was passed here. */
  <T> T keep(Function<Database, T> make) {
    return handle.use(open -> clients.keep(make));
  }

  Reply call(String target, String region, byte[] body) {
    Function<String, Reply> post =
        database -> emulator.request("POST", "/db/" + database + rolePath, target, region, body);
    Referee referee = Referee.of(name);
    if (referee != null) {
      return referee.call(post);
    }
    if (!rolePath.isEmpty()) {
      return post.apply(name());
    }
    return handle.use(
        database ->
            Reply.take(
                CLibrary.dynaloop_database_call(database, target, region, body, body.length)));
  }

  /** What a failed test's report ends with, or the empty text. */
  String report() {
    if (!handle.isOpen()) {
      return "";
    }
    JsonNode report = control("GET", "report", Map.of());
    String text = Json.required(report, "text").asString();
    return text.isEmpty() ? "" : Json.required(report, "title").asString() + "\n" + text;
  }

  private void setHandler(String function, Handlers.Handler handler, Map<String, ?> settings) {
    control(settings.isEmpty() ? "GET" : "PUT", triggerRoute(function), settings);
    handlers.byFunction.put(function, handler);
  }

  private static String triggerRoute(String function) {
    return "triggers/" + escape(function);
  }

  JsonNode control(String method, String route, Map<String, ?> document) {
    return emulator.control(method, "/databases/" + name() + "/" + route, document);
  }

  private JsonNode variablesFor(Map<String, String> environment) {
    String noProxy =
        Stream.of("no_proxy", "NO_PROXY")
            .map(environment::get)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(","));
    return control(
        "POST", "env", Map.of("url", url(), "region", emulator.region(), "noProxy", noProxy));
  }

  private static String escape(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }

  private static void setVariables(JsonNode variables, Map<String, String> environment) {
    Json.required(variables, "set").asObject().forEach((k, v) -> environment.put(k, v.asString()));
  }
}
