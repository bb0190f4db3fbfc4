<?xml version="1.0" encoding="UTF-8"?>
<tree version="1" file="every_node.parl">
  <Program start="1:1" end="22:1">
    <Let text="heights: int[]" type="int[2]" start="2:1" end="2:29">
      <List type="int[2]" start="2:22" end="2:28">
        <Literal text="3" type="int" start="2:23" end="2:24"/>
        <Literal text="9" type="int" start="2:26" end="2:27"/>
      </List>
    </Let>
    <Let text="ink: colour" start="3:1" end="3:26">
      <Literal text="#FF8000" type="colour" start="3:18" end="3:25"/>
    </Let>
    <Function text="tallest -&gt; int" start="5:1" end="17:2">
      <Param text="values: int[2]" start="5:13" end="5:27"/>
      <Param text="limit: int" start="5:29" end="5:39"/>
      <Block role="body" start="5:48" end="17:2">
        <Let text="best: int" start="6:5" end="6:19"/>
        <For start="7:5" end="15:6">
          <Let role="init" text="i: int" start="7:10" end="7:24">
            <Literal text="0" type="int" start="7:23" end="7:24"/>
          </Let>
          <Binary role="cond" text="&lt;" type="bool" start="7:26" end="7:31">
            <Variable text="i" type="int" start="7:26" end="7:27"/>
            <Literal text="2" type="int" start="7:30" end="7:31"/>
          </Binary>
          <Assign role="step" text="i" start="7:33" end="7:42">
            <Binary text="+" type="int" start="7:37" end="7:42">
              <Variable text="i" type="int" start="7:37" end="7:38"/>
              <Literal text="1" type="int" start="7:41" end="7:42"/>
            </Binary>
          </Assign>
          <Block role="body" start="7:44" end="15:6">
            <If start="8:9" end="14:10">
              <Binary role="cond" text="and" type="bool" start="8:13" end="8:50">
                <Binary text="&gt;" type="bool" start="8:13" end="8:29">
                  <Index text="values" type="int" start="8:13" end="8:22">
                    <Variable text="i" type="int" start="8:20" end="8:21"/>
                  </Index>
                  <Variable text="best" type="int" start="8:25" end="8:29"/>
                </Binary>
                <Unary text="not" type="bool" start="8:34" end="8:50">
                  <Paren type="bool" start="8:38" end="8:50">
                    <Binary text="==" type="bool" start="8:39" end="8:49">
                      <Variable text="i" type="int" start="8:39" end="8:40"/>
                      <Variable text="limit" type="int" start="8:44" end="8:49"/>
                    </Binary>
                  </Paren>
                </Unary>
              </Binary>
              <Block role="then" start="8:52" end="10:10">
                <Assign text="best" start="9:13" end="9:30">
                  <Index text="values" type="int" start="9:20" end="9:29">
                    <Variable text="i" type="int" start="9:27" end="9:28"/>
                  </Index>
                </Assign>
              </Block>
              <If role="else" start="10:16" end="14:10">
                <Literal role="cond" text="false" type="bool" start="10:20" end="10:25"/>
                <Block role="then" start="10:27" end="12:10">
                  <Assign text="values" start="11:13" end="11:53">
                    <Variable role="index" text="i" type="int" start="11:20" end="11:21"/>
                    <Cast role="value" text="int" type="int" start="11:25" end="11:52">
                      <Cast text="float" type="float" start="11:25" end="11:45">
                        <Binary text="/" type="float" start="11:25" end="11:36">
                          <Unary text="-" type="float" start="11:25" end="11:30">
                            <Variable text="best" type="int" start="11:26" end="11:30"/>
                          </Unary>
                          <Literal text="2.0" type="float" start="11:33" end="11:36"/>
                        </Binary>
                      </Cast>
                    </Cast>
                  </Assign>
                </Block>
                <Block role="else" start="12:16" end="14:10">
                  <Command text="__write" start="13:13" end="13:46">
                    <Variable text="i" type="int" start="13:21" end="13:22"/>
                    <Builtin text="__randi" type="int" start="13:24" end="13:40">
                      <Builtin text="__height" type="int" start="13:32" end="13:40"/>
                    </Builtin>
                    <Variable text="ink" type="colour" start="13:42" end="13:45"/>
                  </Command>
                </Block>
              </If>
            </If>
          </Block>
        </For>
        <Return start="16:5" end="16:17">
          <Variable text="best" type="int" start="16:12" end="16:16"/>
        </Return>
      </Block>
    </Function>
    <While start="19:1" end="21:2">
      <Binary role="cond" text="&lt;=" type="bool" start="19:8" end="19:23">
        <Index text="heights" type="int" start="19:8" end="19:18">
          <Literal text="0" type="int" start="19:16" end="19:17"/>
        </Index>
        <Literal text="2" type="int" start="19:22" end="19:23"/>
      </Binary>
      <Block role="body" start="19:25" end="21:2">
        <CallStmt start="20:5" end="20:26">
          <Call text="tallest" type="int" start="20:5" end="20:25">
            <Variable text="heights" type="int[2]" start="20:13" end="20:20"/>
            <Literal text="30" type="int" start="20:22" end="20:24"/>
          </Call>
        </CallStmt>
      </Block>
    </While>
  </Program>
</tree>
