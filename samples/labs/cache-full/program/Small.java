class Small implements Plugin {
    static {
        Plugins.newest = new Small();
    }

    @Override
    public void serve(int[] d) {
        d[0] = d[d[1] & 31] + d[d[2] & 31] + d[d[3] & 31] + 1;
        d[4] = d[d[5] & 31] ^ d[d[6] & 31] ^ d[d[7] & 31] ^ 2;
    }
}
