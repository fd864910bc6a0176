package dynaloop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.StringArray;
import com.sun.jna.ptr.PointerByReference;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.protocols.jsoncore.JsonNode;

/**
 * Holds the baseline, which every new database starts from. Emulators share nothing. Every method
 * is safe to call from many threads at once.
 *
 * <pre>{@code
 * try (Emulator emulator = Emulator.load("template.yaml", "seed");
 *     Database db = emulator.newDatabase()) {
 *   db.client().listTables();
 * }
 * }</pre>
 */
public final class Emulator implements AutoCloseable {
  private final Handle handle;
  private final String region;
  private final Set<Database> databases = ConcurrentHashMap.newKeySet();
  private final ClientPool clientPool = new ClientPool();
  // It drops what is left on a running server. It also keeps this class loader, and with it the
  // library, from being unloaded under the listener's threads.
  private final Thread closeAtExit = new Thread(this::release, "dynaloop-close");

  Emulator(Options options) {
    CLibrary.load();
    handle = open(options);
    region = options.region();
    Runtime.getRuntime().addShutdownHook(closeAtExit);
  }

  /** Short for {@code builder().load(files).build()}. */
  public static Emulator load(String... files) {
    return builder().load(files).build();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A fork of the baseline. The cost does not depend on how much was loaded. */
  public Database newDatabase() {
    return fork(null, database -> {}, "");
  }

  /** Databases that start later begin as this one is now, with its clock but not its faults. */
  public void setBaseline(Database database) {
    if (!database.belongsTo(this)) {
      throw new DynaloopException("The baseline must be one of this emulator's own databases.");
    }
    control("POST", "/baseline", Map.of("from", database.name()));
  }

  /** Closes its databases and stops its listener. A running server keeps all else that it has. */
  @Override
  public void close() {
    release();
    try {
      Runtime.getRuntime().removeShutdownHook(closeAtExit);
    } catch (IllegalStateException exiting) {
      // The hook has nothing left to do.
    }
  }

  /** Forks the database of that name, or the baseline. The owner gets it and its later forks. */
  Database fork(@Nullable String from, Consumer<Database> owner, String rolePath) {
    Database database =
        handle.use(
            emulator -> {
              PointerByReference made = new PointerByReference();
              String name =
                  Reply.take(CLibrary.dynaloop_database_open(emulator, from, made)).text();
              Handle fork = new Handle(made.getValue(), CLibrary::dynaloop_database_close);
              Database opened = new Database(this, fork, name, owner, rolePath, null);
              databases.add(opened);
              return opened;
            });
    owner.accept(database);
    return database;
  }

  void forget(Database database) {
    databases.remove(database);
  }

  String region() {
    return region;
  }

  ClientPool clientPool() {
    return clientPool;
  }

  String listen() {
    return handle.use(emulator -> Reply.take(CLibrary.dynaloop_listen(emulator))).text();
  }

  JsonNode control(String method, String route, Map<String, ?> document) {
    byte[] body = Json.print(document).getBytes(UTF_8);
    return Json.parse(request(method, "/_dynaloop" + route, null, null, body).text());
  }

  Reply request(
      String method, String path, @Nullable String target, @Nullable String region, byte[] body) {
    return handle.use(
        emulator ->
            Reply.take(
                CLibrary.dynaloop_request(
                    emulator, method, path, target, region, body, body.length)));
  }

  private void release() {
    handle.close("The emulator was closed.");
    databases.forEach(Database::close);
    clientPool.close();
  }

  private static Handle open(Options options) {
    try (Sources sources = new Sources()) {
      // An array of dynaloop_option is laid out as one of names and values in turn.
      List<String> texts = new ArrayList<>(List.of("url", options.url()));
      options.load().forEach(file -> Collections.addAll(texts, "load", sources.find(file)));
      options.parameters().forEach((k, v) -> Collections.addAll(texts, "parameter", k + "=" + v));
      if (!options.s3Dir().isEmpty()) {
        Collections.addAll(texts, "s3-dir", options.s3Dir());
      }
      if (texts.stream().anyMatch(text -> text.contains("\0"))) {
        throw new DynaloopException("An emulator's option cannot hold a NUL character.");
      }
      StringArray array = new StringArray(texts.toArray(String[]::new), "UTF-8");
      PointerByReference made = new PointerByReference();
      try {
        Reply.take(CLibrary.dynaloop_open(array, texts.size() / 2, made)).text();
      } catch (DynaloopException e) {
        throw new DynaloopException(sources.withOriginals(e.getMessage()));
      } finally {
        Reference.reachabilityFence(array);
      }
      return new Handle(made.getValue(), CLibrary::dynaloop_close);
    }
  }

  /** An emulator's options. */
  public static final class Builder {
    private final List<String> load = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();
    private String region = "us-east-1";
    private String s3Dir = "";
    private String url = Objects.requireNonNullElse(System.getenv("DYNALOOP_URL"), "");

    private Builder() {}

    /**
     * Adds templates, table definitions and items, as files or folders. Each is a path if that
     * exists, and otherwise a resource on the class path. After "classpath:" it is only the latter.
     */
    public Builder load(String... files) {
      Collections.addAll(load, files);
      return this;
    }

    /** Gives a value to one of the templates' parameters. */
    public Builder parameter(String name, String value) {
      parameters.put(name, value);
      return this;
    }

    /** The region of clients and ARNs; us-east-1 by default. */
    public Builder region(String region) {
      this.region = region;
      return this;
    }

    /** The folder that stands for S3 in exports and imports. */
    public Builder s3Dir(Path folder) {
      s3Dir = folder.toString();
      return this;
    }

    /**
     * A running server, in place of the engine in process; DYNALOOP_URL by default. The empty text
     * asks for the engine in process whatever that variable says.
     */
    public Builder url(String url) {
      this.url = url;
      return this;
    }

    /** Reads the files. A bad one throws with its name, line and cause. */
    public Emulator build() {
      return new Emulator(options());
    }

    Options options() {
      return new Options(List.copyOf(load), Map.copyOf(parameters), region, s3Dir, url);
    }
  }
}
