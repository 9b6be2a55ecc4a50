// A line-based client and server on the loopback address.
import java.io.*;
import java.net.*;
import java.util.Scanner;

public class LineServer {
    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Thread t = new Thread(() -> {
                try (Socket s = server.accept(); Scanner in = new Scanner(s.getInputStream())) {
                    PrintWriter out = new PrintWriter(s.getOutputStream(), true);
                    for (long total = 0; in.hasNextLong(); ) out.println("total " + (total += in.nextLong()));
                } catch (IOException e) { throw new UncheckedIOException(e); }
            });
            t.start();
            try (Socket s = new Socket(server.getInetAddress(), server.getLocalPort())) {
                BufferedReader in = new BufferedReader(new InputStreamReader(s.getInputStream()));
                PrintWriter out = new PrintWriter(s.getOutputStream(), true);
                for (long n = 3; n < 1e12; n *= n) { out.println(n); System.out.println(in.readLine()); }
                // expect: total 3
                // expect: total 12
                // expect: total 93
                // expect: total 6654
                // expect: total 43053375
                s.shutdownOutput();
                System.out.println(in.readLine()); // expect: null
            }
            t.join();
        }
    }
}
