import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Serves on loopback until it is asked for /end. It writes its port to the file that is named. */
public class Server {
  interface Item { int price(int id); }
  static class Book implements Item { public int price(int id) { return id; } }
  static class Pen implements Item { public int price(int id) { return id; } }
  static class Cup implements Item { public int price(int id) { return id; } }
  static class Hat implements Item { public int price(int id) { return id; } }

  static final Item[] KINDS = {new Book(), new Pen(), new Cup(), new Hat()};

  static Item kindOf(int id) {
    return KINDS[id % KINDS.length];
  }

  static int total() {
    int sum = 0;
    for (int id = 0; id < 500; id++) sum += kindOf(id).price(id);
    return sum;
  }

  public static void main(String[] words) throws Exception {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", exchange -> {
      int sum = 0;
      for (int round = 0; round < 2000; round++) sum = total();
      byte[] body = String.valueOf(sum).getBytes();
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
      exchange.close();
      if (exchange.getRequestURI().getPath().equals("/end")) System.exit(0);
    });
    server.start();
    Files.write(Paths.get(words[0]), (server.getAddress().getPort() + "\n").getBytes());
  }
}
