// Passes only on cortado.
public class WhichVmTest {
    @org.junit.Test
    public void runsOnCortado() {
        org.junit.Assert.assertEquals("cortado", System.getProperty("java.vm.name"));
    }
}
