package dynaloop;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbRequest;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbResponse;
import software.amazon.awssdk.services.dynamodb.waiters.DynamoDbWaiter;

/**
 * Lends an emulator's synchronous clients to one database after another, since building one takes
 * longer than a small test. A test holds only a proxy, which ends with its database.
 */
final class ClientPool {
  private final Queue<Pooled> idle = new ConcurrentLinkedQueue<>();

  /** The client goes back when the database closes. */
  DynamoDbClient lend(Database database) {
    Map<Object, Object> properties = sdkProperties();
    Pooled pooled = idle.poll();
    while (pooled != null && !pooled.properties.equals(properties)) {
      pooled.client.close();
      pooled = idle.poll();
    }
    Loan loan = new Loan(database, pooled == null ? new Pooled(database, properties) : pooled);
    database.clients().whenClosed(loan::end);
    Class<?>[] types = {DynamoDbClient.class};
    return (DynamoDbClient) Proxy.newProxyInstance(types[0].getClassLoader(), types, loan);
  }

  void close() {
    for (Pooled pooled = idle.poll(); pooled != null; pooled = idle.poll()) {
      pooled.client.close();
    }
  }

  /** The SDK reads these while it builds a client. */
  private static Map<Object, Object> sdkProperties() {
    Map<Object, Object> properties = new HashMap<>(System.getProperties());
    properties.keySet().removeIf(name -> !name.toString().startsWith("aws."));
    return properties;
  }

  private static final class Pooled {
    final Map<Object, Object> properties;
    final DynamoDbClient client;
    volatile Database database;
    // A failure changes the client's retry budget, which the next test must not inherit.
    volatile boolean hasFailed;

    Pooled(Database first, Map<Object, Object> properties) {
      this.properties = properties;
      database = first;
      client =
          first
              .configure(DynamoDbClient.builder())
              .httpClient(new SyncTransport(this::call))
              .build();
    }

    private Reply call(String target, String region, byte[] body) {
      Reply reply = database.call(target, region, body);
      if (reply.status() != 200 || !reply.delay().isZero()) {
        hasFailed = true;
      }
      return reply;
    }
  }

  private final class Loan implements InvocationHandler {
    private final Database database;
    private final Pooled pooled;
    private final AtomicInteger calls = new AtomicInteger();

    Loan(Database database, Pooled pooled) {
      this.database = database;
      this.pooled = pooled;
      pooled.database = database;
    }

    /** The database is closed by now, so no call can start. */
    void end() {
      if (calls.get() == 0 && !pooled.hasFailed) {
        idle.add(pooled);
      } else {
        pooled.client.close();
      }
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws Throwable {
      boolean hasRequest = arguments != null && arguments[0] instanceof DynamoDbRequest;
      if (hasRequest && DynamoDbResponse.class.isAssignableFrom(method.getReturnType())) {
        return send(method, arguments);
      }
      // Nothing that is handed out may hold the client itself, as its own paginators would.
      return switch (method.getName()) {
        case "close" -> null;
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        case "toString" -> "dynaloop's client of one database";
        case "serviceName", "serviceClientConfiguration" -> method.invoke(pooled.client);
        case "waiter" -> DynamoDbWaiter.builder().client((DynamoDbClient) proxy).build();
        default -> InvocationHandler.invokeDefault(proxy, method, arguments);
      };
    }

    private Object send(Method method, Object[] arguments) throws Throwable {
      calls.incrementAndGet();
      try {
        database.requireOpen();
        return method.invoke(pooled.client, arguments);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      } finally {
        calls.decrementAndGet();
      }
    }
  }
}
