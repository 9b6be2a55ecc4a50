<!-- The versions are those of Debian's repository, /usr/share/maven-repo. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>cortado</groupId>
  <artifactId>which-vm</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.x</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
