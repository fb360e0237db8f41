<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="boat.sgm">
<document DOCID="boat">
 <entity ID="E1" TYPE="PER">
  <entity_mention ID="E1-2">
   <extent><charseq START="21" END="23">her</charseq></extent>
   <head><charseq START="21" END="23">her</charseq></head>
  </entity_mention>
  <entity_mention ID="E1-1">
   <extent><charseq START="7" END="14">Ada Voss</charseq></extent>
   <head><charseq START="7" END="14">Ada Voss</charseq></head>
  </entity_mention>
 </entity>
 <entity ID="E2" TYPE="VEH">
  <entity_mention ID="E2-1">
   <extent><charseq START="21" END="28">her boat</charseq></extent>
   <head><charseq START="25" END="28">boat</charseq></head>
  </entity_mention>
  <entity_mention ID="E2-2">
   <extent><charseq START="31" END="32">It</charseq></extent>
   <head><charseq START="31" END="32">It</charseq></head>
  </entity_mention>
 </entity>
</document>
</source_file>
